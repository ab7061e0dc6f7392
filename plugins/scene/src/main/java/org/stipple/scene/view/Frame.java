package org.stipple.scene.view;

import java.util.Map;
import org.stipple.scene.Picture;

/**
 * One of the viewport's pictures.
 *
 * @param reduced whether it lacks anything that a finished one has
 * @param facts what was drawn and how long each stage took, by names that end in their units
 */
public record Frame(Picture picture, boolean reduced, Map<String, Double> facts) {}
