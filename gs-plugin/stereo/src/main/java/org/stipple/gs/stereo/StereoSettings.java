package org.stipple.gs.stereo;

import org.stipple.scene.Setting;

/** What is made of matching the photos with each other before training. */
public record StereoSettings(
    @Setting("Adjust the cameras to corners that the photos share.") boolean adjustCameras,
    @Setting("Let that change their focal lengths too.") boolean adjustFocals,
    @Setting("Add points where the cloud has none, and drop those that the photos see through.")
        boolean fill,
    @Setting("Add a soft backdrop for what no photo shows, marked in the column 'shell'.")
        boolean shell) {
  /** Whether anything needs the photos to be matched. */
  public boolean matches() {
    return adjustCameras || fill || shell;
  }
}
