package org.stipple.gs.capture.settle;

import java.util.Map;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.Camera;

/**
 * A capture whose cameras are pinholes that go with their photos.
 *
 * @param cameras by name, also those that have no photo
 */
public record Settled(Capture capture, Map<String, Camera> cameras) {}
