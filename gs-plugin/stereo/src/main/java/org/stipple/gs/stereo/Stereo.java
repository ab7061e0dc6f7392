package org.stipple.gs.stereo;

import java.util.BitSet;
import java.util.List;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;

/** The depth of every part of every photo, and what follows from it. */
public final class Stereo {
  /** The column of new points with the distance to their neighbours. */
  public static final String SPACING = "stereo_spacing";

  /** What lies further from the cameras than this has no parallax to speak of. */
  public static final double FAR = 0.8 / Relief.FARTHEST;

  private final List<Camera> cameras;
  private final List<Relief> reliefs;
  private final PointCloud points;
  private final CloudView cloud;

  Stereo(List<Camera> cameras, List<Relief> reliefs, PointCloud points, CloudView cloud) {
    this.cameras = cameras;
    this.reliefs = reliefs;
    this.points = points;
    this.cloud = cloud;
  }

  /** Matches the photos. The cameras are for positions as the points' columns have them. */
  public static Stereo match(
      List<Camera> cameras,
      List<Picture> photos,
      PointCloud points,
      StereoSettings settings,
      Progress progress) {
    return Matching.run(cameras, photos, points, settings, progress);
  }

  /** The cameras, adjusted if that was asked for. */
  public List<Camera> cameras() {
    return cameras;
  }

  /** The points that the photos do not see through, and new ones wherever those leave a hole. */
  public PointCloud filled(Progress filling) {
    Fusion fusion = new Fusion(reliefs);
    BitSet kept = fusion.admit(cloud);

    return points.withTable(points.table().keep(kept::get).append(fusion.fill(filling).table()));
  }

  public Depths depths() {
    return new Depths(reliefs.stream().map(Depths.Planes::of).toList());
  }
}
