package org.stipple.formats.cloud;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;

/** Knows positions, colours and normals by the names that people and programs give them. */
public final class ColumnNames {
  /** A unit in brackets or after an underscore, and all but letters and digits. */
  private static final Pattern TRIMMING =
      Pattern.compile("[(\\[][^(\\[]*[)\\]]$|[_ /](m|mm|ft|deg)$|[^\\p{L}\\p{N}]");

  private static final String HEIGHT = "z|elevation|elev|height|altitude|alt|level|h";

  /** Ours, and the patterns for them; the likeliest first. */
  private record Triple(List<String> ours, List<String> theirs) {
    Triple(List<String> ours, String... theirs) {
      this(ours, List.of(theirs));
    }
  }

  private static final List<Triple> TRIPLES =
      List.of(
          new Triple(PointLayer.XYZ, "x", "y", "z"),
          new Triple(PointLayer.XYZ, position("x"), position("y"), position("z") + "|" + HEIGHT),
          new Triple(PointLayer.XYZ, "easting|east|e", "northing|north|n", HEIGHT),
          new Triple(PointLayer.XYZ, "longitude|long?|lng", "latitude|lat", HEIGHT),
          new Triple(PointCloud.RGB, "red", "green", "blue"),
          new Triple(PointCloud.RGB, colour("r(ed)?"), colour("g(reen)?"), colour("b(lue)?")),
          new Triple(PointCloud.RGB, "rf", "gf", "bf"),
          new Triple(PointLayer.NORMAL, "nx", "ny", "nz"),
          new Triple(PointLayer.NORMAL, "normalx", "normaly", "normalz"));

  private ColumnNames() {}

  /** A name in lower case, with only its letters and digits and no unit. */
  public static String key(String name) {
    return TRIMMING.matcher(name.strip().toLowerCase(Locale.ROOT)).replaceAll("");
  }

  /**
   * The same names, but ours for positions, colours and normals, and none twice. Empty ones stay
   * empty.
   */
  public static List<String> canonical(List<String> names) {
    List<String> keys = names.stream().map(ColumnNames::key).toList();
    List<String> result = new ArrayList<>(names);
    for (Triple triple : TRIPLES) {
      if (!result.containsAll(triple.ours)) {
        List<Integer> found = triple.theirs.stream().map(pattern -> find(keys, pattern)).toList();
        if (!found.contains(-1)) {
          result.replaceAll(name -> triple.ours.contains(name) ? name + "_2" : name);
          IntStream.range(0, 3).forEach(k -> result.set(found.get(k), triple.ours.get(k)));
        }
      }
    }
    Set<String> taken = new HashSet<>();
    result.replaceAll(name -> name.isEmpty() ? name : unique(name, taken));
    return result;
  }

  /** A set of these names that ignores letter case, as other programs do. */
  public static Set<String> taken(Stream<String> names) {
    return names.collect(
        Collectors.toCollection(() -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER)));
  }

  /** The name, with a number if it is taken. It is then taken. */
  public static String unique(String name, Set<String> taken) {
    String plain = name.replaceAll("\\p{Cntrl}", " ");
    String next = plain;
    for (int number = 2; !taken.add(next); number++) {
      next = plain + "_" + number;
    }
    return next;
  }

  private static int find(List<String> keys, String pattern) {
    Predicate<String> matches = Pattern.compile(pattern).asMatchPredicate();
    return IntStream.range(0, keys.size())
        .filter(k -> matches.test(keys.get(k)))
        .findFirst()
        .orElse(-1);
  }

  private static String position(String axis) {
    return "(pos|position|point|coord|cartesian)?" + axis + "(coord|coordinate|pos)?";
  }

  private static String colour(String channel) {
    return "(diffuse|colou?r)?" + channel;
  }
}
