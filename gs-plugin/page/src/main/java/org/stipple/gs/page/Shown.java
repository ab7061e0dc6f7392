package org.stipple.gs.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.stipple.formats.Note;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Placed;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Rows;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Scene;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;

/**
 * What the viewport shows of a scene, as layers that have their looks in their data. They have no
 * hidden row, and no column that is not drawn.
 *
 * @param surfaces meshes and clouds
 */
record Shown(List<Splats> splats, List<Placed> surfaces) {
  /** Those that share a mark of antialiasing, which is 0 for none. */
  record Splats(float antialiasing, List<Placed> layers) {}

  static Shown of(Scene scene, List<Note> notes) {
    Map<Float, List<Placed>> byMark = new TreeMap<>();
    List<Placed> surfaces = new ArrayList<>();
    for (Placed placed : scene.visible()) {
      Item item = placed.item();
      if (item.layer() instanceof MeshLayer mesh && mesh.triangles() > 0) {
        surfaces.add(as(placed, styled(mesh, item.look().style())));
      } else if (item.layer() instanceof SplatLayer splats
          && splats.blobs(item.look().style()).isPresent()) {
        if (item.look().style().equals(SplatLayer.RINGS)) {
          notes.add(Note.warning("A page has no rings, so it draws those splats as usual."));
        }
        Rows rows = Rows.where(splats.count(), splats.finite()).minus(item.hidden());
        SplatLayer drawn = drawn(item, splats);
        for (float mark : List.of(0f, Antialiasing.MIP, Antialiasing.USUAL)) {
          Rows marked = rows.and(marked(splats, mark));
          if (!marked.isEmpty()) {
            byMark
                .computeIfAbsent(mark, _ -> new ArrayList<>())
                .add(as(placed, drawn.only(marked)));
          }
        }
      } else if (item.layer() instanceof PointLayer points
          && item.hidden().count() < points.count()) {
        surfaces.add(as(placed, cloud(item).only(item.hidden().complement(points.count()))));
      }
    }
    return new Shown(
        byMark.entrySet().stream().map(same -> new Splats(same.getKey(), same.getValue())).toList(),
        surfaces);
  }

  private static Placed as(Placed placed, Layer layer) {
    return new Placed(Item.of("", layer), placed.toWorld());
  }

  /** The rows that are drawn with a mark. One that is unknown is drawn as the usual one. */
  private static Rows marked(SplatLayer splats, float mark) {
    Column marks = splats.table().columns().get(Antialiasing.COLUMN);
    return Rows.where(
        splats.count(),
        row -> {
          float own = marks == null ? 0 : marks.getFloat(row);
          return mark == (own == Antialiasing.MIP ? own : own > 0 ? Antialiasing.USUAL : 0);
        });
  }

  private static SplatLayer drawn(Item item, SplatLayer splats) {
    if (item.colouring().isEmpty()) {
      return splats.withTable(only(splats, SplatLayer.columnNames(splats.shDegree())));
    }
    Table table = only(splats, SplatLayer.columnNames(0));
    for (int k = 0; k < 3; k++) {
      IntUnaryOperator channel = channel(item, k);
      table =
          table.with(
              SplatLayer.DC.get(k),
              Column.of(
                  ScalarType.FLOAT32,
                  table.rows(),
                  row -> Harmonics.fromColour(channel.applyAsInt(row) / 255.0)));
    }
    return splats.withTable(table);
  }

  private static PointCloud cloud(Item item) {
    Table table = only(item.points(), PointLayer.XYZ);
    for (int k = 0; k < 3; k++) {
      table =
          table.with(
              PointCloud.RGB.get(k),
              Column.of(ScalarType.UINT8, table.rows(), channel(item, k)::applyAsInt));
    }
    return new PointCloud(table, item.points().origin());
  }

  /** Each row's red, green or blue, as the item is drawn. */
  private static IntUnaryOperator channel(Item item, int channel) {
    PointLayer points = item.points();
    return item.colouring()
        .map(colouring -> colouring.colours(points.table()))
        .orElseGet(points::colours)
        .andThen(rgb -> (rgb >> (16 - 8 * channel)) & 0xff);
  }

  private static Table only(PointLayer layer, List<String> names) {
    Table table = Table.ofRows(layer.count());
    for (String name : names) {
      table = table.with(name, layer.table().column(name));
    }
    return table;
  }

  private static MeshLayer styled(MeshLayer mesh, String style) {
    List<MeshPart> parts = new ArrayList<>();
    for (MeshPart part : mesh.parts()) {
      Finish own = part.finish();
      parts.add(
          new MeshPart(
              part.vertices(),
              part.corners(),
              new Finish(
                  own.colour(),
                  own.texture(),
                  own.glow(),
                  own.glowTexture(),
                  own.cover(),
                  own.cutoff(),
                  MeshLayer.isLit(own, style))));
    }
    return new MeshLayer(parts, mesh.up());
  }
}
