package org.stipple.scene.view;

import org.joml.Vector3dc;

/**
 * An item's attachment: the way up that its file states, as a unit vector in the file's
 * coordinates. It only decides the first view.
 */
public record Upright(Vector3dc up) {}
