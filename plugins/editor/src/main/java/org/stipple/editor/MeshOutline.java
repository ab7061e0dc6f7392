package org.stipple.editor;

import java.awt.Color;
import java.awt.Graphics2D;
import java.util.List;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.Layer;
import org.stipple.scene.Placed;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.select.Eye;
import org.stipple.viewport.Overlay;
import org.stipple.viewport.Sketch;

/** The corners of the active mesh's box, which show that it is the one picked. */
final class MeshOutline implements Overlay {
  private static final double ARM = 0.15;
  private static final Color COLOUR = new Color(0xe6e6e6);

  /** Finding a box takes a look at every vertex. */
  private @Nullable Layer layer;

  private List<Vector3d> inFile = List.of();

  MeshOutline() {
    Workspace.get().addResetListener(() -> layer = null);
  }

  @Override
  public void paint(Graphics2D graphics, Eye eye) {
    Workspace workspace = Workspace.get();
    workspace
        .active()
        .flatMap(item -> workspace.shown().item(item.id()))
        .filter(item -> item.visible() && item.layer() instanceof MeshLayer)
        .ifPresent(item -> paint(new Sketch(graphics, eye), workspace.shown().place(item)));
  }

  private void paint(Sketch sketch, Placed placed) {
    if (!placed.layer().equals(layer)) {
      layer = placed.layer();
      inFile = Placed.alone(placed.layer()).corners();
    }
    List<Vector3d> corners = inFile.stream().map(placed.toWorld()::apply).toList();
    for (int k = 0; k < 3 * corners.size(); k++) {
      Vector3d corner = corners.get(k / 3);
      sketch.lines(
          List.of(corner, corner.lerp(corners.get((k / 3) ^ (1 << (k % 3))), ARM, new Vector3d())),
          COLOUR);
    }
  }
}
