package org.stipple.editor.outliner;

import java.util.Locale;
import javax.swing.Action;
import org.joml.Vector3d;
import org.openide.nodes.Children;
import org.openide.nodes.Sheet;
import org.stipple.editor.api.Widgets;
import org.stipple.formats.project.Unavailable;
import org.stipple.scene.Placed;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.MeshLayer;

/** One layer, as the outliner and the property sheet show it. */
final class LayerNode extends PlainNode {
  private static final Placed NOTHING =
      Placed.alone(
          new PointCloud(
              Table.ofRows(0).withFloats(PointLayer.XYZ, new float[3][0]), new Vector3d()));

  private Placed placed;

  LayerNode(Placed placed) {
    super(Children.LEAF);
    this.placed = placed;
    setDisplayName(placed.item().name());
    setShortDescription("A layer. The right button has what can be done with it.");
  }

  Placed placed() {
    return placed;
  }

  void show(Placed next) {
    if (!next.equals(placed)) {
      placed = next;
      setDisplayName(next.item().name());
      fireDisplayNameChange(null, null);
      firePropertyChange(null, null, null);
    }
  }

  /** The platform's cells keep the last node that they drew, which must not keep its layer. */
  void release() {
    placed = NOTHING;
  }

  @Override
  public String getHtmlDisplayName() {
    int count =
        placed.layer() instanceof MeshLayer mesh ? mesh.triangles() : placed.layer().count();
    return Widgets.escaped(placed.item().name())
        + "  <font color='#9aa0aa'>"
        + (placed.layer() instanceof Unavailable
            ? "unavailable"
            : String.format(Locale.ROOT, "%,d", count))
        + "</font>";
  }

  @Override
  public Action[] getActions(boolean context) {
    return Widgets.actions("Layer").toArray(Action[]::new);
  }

  @Override
  protected Sheet createSheet() {
    return new LayerSheet(this::placed).sheet();
  }
}
