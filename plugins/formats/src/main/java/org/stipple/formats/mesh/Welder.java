package org.stipple.formats.mesh;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;

/** Deals a surface's triangles out to groups, each with a vertex for every set of alike corners. */
public final class Welder {
  /** What a file says of its polygons and corners besides their vertices. */
  public interface Traits {
    /** A polygon's group, counted from 0. */
    int group(int polygon);

    /** How many numbers each corner has, such as those of its place in a texture. */
    int count();

    double get(int polygon, int corner, int trait);

    /** Nothing more will be asked about the polygons before this one. */
    void forgetBefore(int polygon);
  }

  /**
   * A group's triangles, with vertices of their own.
   *
   * @param traits each trait's value at each vertex
   */
  public record Piece(int group, PointCloud vertices, Column corners, List<Numbers> traits) {}

  private record Group(Numbers rows, Numbers corners, List<Numbers> traits) {}

  /** Bounds the search at the hub of a huge fan, at the price of some repeated vertices. */
  private static final int MAX_SEARCH = 16;

  private final Surface surface;
  private final Traits traits;
  private final List<Group> groups = new ArrayList<>();
  private final double[] wanted;

  /** The vertices are numbered from 1 as they are made. This has the newest for each row. */
  private final int[] newest;

  /** For each vertex, the one that was made from its row before, its group, and its row there. */
  private final Numbers older = new Numbers();

  private final Numbers groupOf = new Numbers();
  private final Numbers place = new Numbers();

  private Welder(Surface surface, Traits traits) {
    this.surface = surface;
    this.traits = traits;
    wanted = new double[traits.count()];
    newest = new int[surface.vertices().count()];
  }

  /** A piece for each group that has a triangle. */
  public static List<Piece> pieces(Surface surface, Traits traits, Progress progress)
      throws IOException {
    List<Group> groups = new Welder(surface, traits).weld(progress.part(0, 0.7));
    PointCloud all = surface.vertices();
    List<Piece> pieces = new ArrayList<>();
    for (int k = 0; k < groups.size(); k++) {
      progress.advance("Making triangles", 0.7 + 0.3 * k / groups.size());
      Group group = groups.get(k);
      int[] rows = new int[group.rows().size()];
      Arrays.setAll(rows, group.rows()::getInt);
      group.rows().forgetBefore(rows.length);
      if (rows.length > 0) {
        PointCloud vertices = all.withTable(all.table().gather(rows));
        pieces.add(new Piece(k, vertices, group.corners().drain(ScalarType.INT32), group.traits()));
      }
    }
    return pieces;
  }

  private List<Group> weld(Progress progress) throws IOException {
    surface.cut(
        (polygon, a, b, c) -> {
          int group = traits.group(polygon);
          while (groups.size() <= group) {
            groups.add(new Group(new Numbers(), new Numbers(), Numbers.lists(wanted.length)));
          }
          groups
              .get(group)
              .corners()
              .add(vertex(group, polygon, a))
              .add(vertex(group, polygon, b))
              .add(vertex(group, polygon, c));
        },
        traits::forgetBefore,
        progress);
    return groups;
  }

  /** Finds or makes a corner's vertex, and gives its row in its group. */
  private int vertex(int number, int polygon, int corner) throws IOException {
    Group group = groups.get(number);
    int row = surface.row(corner);
    for (int trait = 0; trait < wanted.length; trait++) {
      wanted[trait] = traits.get(polygon, corner, trait);
    }
    for (int made = newest[row], tries = 0; made > 0 && tries < MAX_SEARCH; tries++) {
      int found = place.getInt(made - 1);
      if (groupOf.getInt(made - 1) == number && isWanted(group, found)) {
        return found;
      }
      made = older.getInt(made - 1);
    }
    older.add(newest[row]);
    newest[row] = older.size();
    groupOf.add(number);
    place.add(group.rows().size());
    for (int trait = 0; trait < wanted.length; trait++) {
      group.traits().get(trait).add(wanted[trait]);
    }
    return group.rows().add(row).size() - 1;
  }

  private boolean isWanted(Group group, int vertex) {
    for (int trait = 0; trait < wanted.length; trait++) {
      if (group.traits().get(trait).get(vertex) != wanted[trait]) {
        return false;
      }
    }
    return true;
  }
}
