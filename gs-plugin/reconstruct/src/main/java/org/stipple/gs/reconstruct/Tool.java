package org.stipple.gs.reconstruct;

import java.util.Locale;

/** A program that finds cameras and points. The one that needs the fewest photos comes first. */
public enum Tool {
  MAST3R("InstantSplat's MASt3R step", "init_geo.py"),
  VGGT("VGGT", "demo_colmap.py"),
  COLMAP("COLMAP", "colmap");

  private final String title;
  private final String program;

  Tool(String title, String program) {
    this.title = title;
    this.program = program;
  }

  public String title() {
    return title;
  }

  /** The name of the file that is run. */
  public String program() {
    return program;
  }

  /** Its name on the command line, in the settings and in the doctor's report. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The setting that names a network's Python. */
  public String pythonKey() {
    return key() + "Python";
  }

  /** A network is a Python script that needs a GPU. */
  public boolean isNetwork() {
    return this != COLMAP;
  }

  /**
   * About how many gigabytes of a GPU's memory it takes. MASt3R's aligner holds every ordered pair
   * of photos, and VGGT grows evenly. The rates are fitted to what their users report.
   */
  double gigabytes(int photos) {
    return switch (this) {
      case MAST3R -> 3 + 0.022 * photos * (photos - 1.0);
      case VGGT -> 7 + 0.32 * photos;
      case COLMAP -> 0;
    };
  }
}
