package org.stipple.gs.stereo;

import java.util.List;

/**
 * A corner of one photo, and where others show it. Places are in the pixels of the photos' sights.
 */
record Track(int view, float u, float v, float nearness, List<Sighting> sightings) {
  record Sighting(int view, float u, float v) {}
}
