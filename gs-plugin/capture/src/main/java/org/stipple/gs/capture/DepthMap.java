package org.stipple.gs.capture;

import org.stipple.scene.Camera;

/** The camera z of each pixel of a camera, row after row; NaN where it is unknown. */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
public record DepthMap(Camera camera, float[] z) {}
