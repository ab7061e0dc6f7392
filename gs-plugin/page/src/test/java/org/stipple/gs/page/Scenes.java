package org.stipple.gs.page;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.stipple.formats.Formats;
import org.stipple.gs.render.Samples;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;
import org.stipple.scene.TestNeeds;
import org.stipple.scene.view.Orbit;

/** What the tests put into pages. */
final class Scenes {
  static final SplatLayer BALL = Samples.ball(3000, 1, -3);

  /** At the ball, from the origin. */
  static final Orbit FRONT =
      Orbit.START.at(new Vector3d(0, 0, 5), 5).looking(new Vector3d(0, 0, 1));

  private Scenes() {}

  static Scene of(Layer... layers) {
    return of(Arrays.stream(layers).map(layer -> Item.of("", layer)).toArray(Item[]::new));
  }

  static Scene of(Item... items) {
    return new Scene(List.of(Group.of("", List.of(items))));
  }

  static Scene shared(String file) {
    return Formats.read(TestNeeds.shared("files/" + file), Progress.NONE).scene();
  }

  static void needViewer() {
    TestNeeds.require(Page.obstacle().isEmpty(), "the viewer was not built, for want of npm");
  }

  static Path write(Page page, PageSettings settings, Path folder) {
    Path file = folder.resolve("a page.html");
    page.write(settings, file, Progress.NONE);
    return file;
  }
}
