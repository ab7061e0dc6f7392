package org.stipple.gs.training;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.project.PartFormat;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.stereo.Depths;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;

/** How projects hold a run and its history. The optimiser's state is in the splats' own columns. */
public final class TrainingParts implements PartFormat.Source {
  /** A run without its seed, which it has outgrown, and without its decoded photos. */
  record Saved(
      TrainingSettings settings,
      Views views,
      Vector3dc origin,
      TrainingFrame frame,
      List<Camera> cameras,
      @Nullable Depths depths,
      HeldOut heldOut,
      int steps,
      long nextId,
      List<float[]> poses,
      List<PhotoFit> photos,
      Map<String, Double> heldOutPsnr) {
    static Saved of(Run run) {
      Plan plan = run.plan();
      return new Saved(
          plan.settings(),
          plan.views(),
          plan.origin(),
          plan.frame(),
          plan.start().cameras(),
          plan.start().depths(),
          plan.heldOut(),
          run.steps(),
          run.nextId(),
          run.poses(),
          run.photos(),
          new TreeMap<>(run.heldOut()));
    }

    Run run() {
      if (Stream.of(cameras, poses, frame.poses()).anyMatch(list -> list.size() != views.count())) {
        throw new IllegalArgumentException("it has not one pose for each photo");
      }
      Start start =
          new Start(
              cameras, new Photos(views, settings.maxSize()), SplatLayer.empty(), depths, settings);
      return new Run(
          new Plan(views, origin, frame, start, Column.of(new float[0]), heldOut),
          steps,
          nextId,
          poses,
          photos,
          heldOutPsnr);
    }
  }

  /** Each is decoded when training first asks for it, so that a project opens quickly. */
  private static final class Photos extends AbstractList<Picture> {
    private final Map<Integer, Picture> decoded = new ConcurrentHashMap<>();
    private final Views views;
    private final int maxSize;

    Photos(Views views, int maxSize) {
      this.views = views;
      this.maxSize = maxSize;
    }

    @Override
    public Picture get(int index) {
      return decoded.computeIfAbsent(index, _ -> views.list().get(index).picture(maxSize));
    }

    @Override
    public int size() {
      return views.count();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Photos photos
          && views.equals(photos.views)
          && maxSize == photos.maxSize;
    }

    @Override
    public int hashCode() {
      return maxSize;
    }
  }

  @Override
  public List<PartFormat<?, ?>> formats() {
    List<PartFormat<?, ?>> formats =
        new ArrayList<>(
            new PartFormat<>("training run", 1, Run.class, Saved.class, Saved::of, Saved::run)
                .andNext(
                    run ->
                        !run.plan().views().arePlain() || run.plan().frame().landmarks() != null));
    formats.add(PartFormat.plain("training history", 1, Curves.class));
    return formats;
  }
}
