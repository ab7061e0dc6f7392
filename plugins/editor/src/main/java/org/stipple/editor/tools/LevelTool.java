package org.stipple.editor.tools;

import java.awt.Graphics2D;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Viewer;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;
import org.stipple.scene.geometry.Registration;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Orbit;
import org.stipple.viewport.Sketch;

/** Lays the plane through three points on the grid, with the side that the camera sees on top. */
final class LevelTool extends PointsTool {
  private final JCheckBox all = allLayers();
  private final JButton level = bar.button("Apply", this::level);

  LevelTool() {
    super(3);
    begin();
  }

  /** The axis that is nearest to the view's way up. */
  private static Vector3d up() {
    Vector3dc up = Viewer.viewport().orbit().up();
    return new Vector3d().setComponent(up.maxComponent(), Math.signum(up.get(up.maxComponent())));
  }

  @Override
  void update(List<Vector3d> places) {
    level.setEnabled(false);
    bar.say("Level: click point " + (places.size() + 1) + " of 3 on the ground.");
    if (places.size() == 3) {
      try {
        double degrees = Math.toDegrees(map().rotation().angle());
        bar.say(
            String.format(
                Locale.ROOT,
                "Level: turns by %.1f degrees, and lays the points at %c = 0.",
                degrees,
                "xyz".charAt(up().maxComponent())));
        level.setEnabled(true);
      } catch (StippleException e) {
        bar.say(String.valueOf(e.getMessage()));
      }
    }
  }

  @Override
  public void paint(Graphics2D graphics, Eye eye) {
    Sketch sketch = new Sketch(graphics, eye);
    List<Vector3d> places = places();
    sketch.lines(Stream.concat(places.stream(), places.stream().limit(1)).toList(), Sketch.ACCENT);
    places.forEach(place -> sketch.dot(place, 3, Sketch.ACCENT));
  }

  private Similarity map() {
    return Registration.levelling(places(), Viewer.viewport().orbit().position(), up());
  }

  private void level() {
    update(places());
    if (level.isEnabled()) {
      Similarity map = map();
      if (move("Level", map, all)) {
        Orbit orbit = Viewer.viewport().orbit();
        Viewer.viewport()
            .setOrbit(
                orbit
                    .withUp(up(), 0)
                    .at(map.apply(orbit.target()), orbit.distance())
                    .looking(map.rotation().transform(orbit.forward(), new Vector3d())));
        Messages.status("Levelled.");
        Bar.closeAny();
      }
    }
  }
}
