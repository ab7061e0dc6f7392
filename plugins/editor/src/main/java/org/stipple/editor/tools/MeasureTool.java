package org.stipple.editor.tools;

import java.awt.Graphics2D;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JTextField;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Widgets;
import org.stipple.scene.Similarity;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Orbit;
import org.stipple.viewport.Sketch;

/** The distance between two points, and the scale that makes it a known one. */
final class MeasureTool extends PointsTool {
  private final JTextField length = new JTextField(6);
  private final JCheckBox all;
  private final JButton set;

  MeasureTool() {
    super(2);
    length.setName("True length");
    length.addActionListener(_ -> Quick.inTurn(this::setScale));
    bar.add(Widgets.labelled("True length", length));
    all = allLayers();
    set = bar.button("Set Scale", this::setScale);
    begin();
  }

  @Override
  void update(List<Vector3d> places) {
    boolean both = places.size() == 2 && places.get(0).distance(places.get(1)) > 0;
    set.setEnabled(both);
    set.setToolTipText(
        both ? "Scale so that the two points are this far apart." : "First click two points.");
    if (both) {
      Vector3d step = places.get(1).sub(places.get(0), new Vector3d()).absolute();
      bar.say(
          "Distance "
              + Sketch.number(step.length())
              + " (x "
              + Sketch.number(step.x)
              + ", y "
              + Sketch.number(step.y)
              + ", z "
              + Sketch.number(step.z)
              + ")");
    } else {
      bar.say(places.size() == 1 ? "Click the second point." : "Click the first point.");
    }
  }

  @Override
  public void paint(Graphics2D graphics, Eye eye) {
    Sketch sketch = new Sketch(graphics, eye);
    List<Vector3d> places = places();
    // An undo may have changed the distance.
    update(places);
    sketch.lines(places, Sketch.ACCENT);
    places.forEach(place -> sketch.dot(place, 3, Sketch.ACCENT));
    if (places.size() == 2) {
      sketch.label(
          places.get(0).lerp(places.get(1), 0.5, new Vector3d()),
          Sketch.number(places.get(0).distance(places.get(1))));
    }
  }

  private void setScale() {
    List<Vector3d> places = places();
    String text = length.getText().strip().replace(',', '.');
    double factor =
        set.isEnabled() && text.matches("\\d*\\.?\\d+([eE][-+]?\\d+)?")
            ? Double.parseDouble(text) / places.get(0).distance(places.get(1))
            : 0;
    if (!(factor > 1e-9 && factor < 1e9)) {
      Messages.status(
          "Cannot set the scale. Click two points, and type their true distance as a number above 0.");
      return;
    }
    Similarity map = Similarity.about(places.getFirst(), factor, new Quaterniond());
    if (move("Set Scale", map, all)) {
      Orbit orbit = Viewer.viewport().orbit();
      Viewer.viewport()
          .setOrbit(
              orbit
                  .at(map.apply(orbit.target()), factor * orbit.distance())
                  .withUp(
                      orbit.up(),
                      map.apply(orbit.up().mul(orbit.ground(), new Vector3d())).dot(orbit.up())));
      Viewer.viewport().requestFocusInWindow();
      Messages.status("Scaled by %.6g.", factor);
    }
  }
}
