package org.stipple.gs.page;

import org.stipple.scene.Setting;

/** What users may choose about a page. */
public record PageSettings(
    @Setting("A page's title; if empty, its file's name.") String title,
    @Setting(
            "How a page holds splats. SOG is usually smaller and truer; SPZ places them more finely.")
        Packing packing) {
  public static final PageSettings DEFAULT = new PageSettings("", Packing.SOG);

  /** The compressed formats that the viewer reads. */
  public enum Packing {
    SOG,
    SPZ
  }
}
