package org.stipple.formats.obj;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3d;
import org.stipple.formats.TextInput;
import org.stipple.formats.mesh.Numbers;
import org.stipple.formats.mesh.Positions;
import org.stipple.scene.Progress;

/** The statements of an OBJ, with positions as doubles. */
final class ObjText {
  private static final List<String> KINDS = List.of("vertex", "texture coordinate", "normal");
  private static final Set<String> NOT_DRAWN = Set.of("l", "curv", "curv2", "surf");

  /** Stands for a corner's place in a texture, or its normal, where it has none. */
  static final int ABSENT = Integer.MIN_VALUE;

  final Positions positions = new Positions();

  /** For each vertex up to the last that has a colour; NaN for those that have none. */
  final List<Numbers> colours = Numbers.lists(3);

  final List<Numbers> uvs = Numbers.lists(2);
  final List<Numbers> normals = Numbers.lists(3);

  /** Each face's first corner, and then the number of corners. */
  final Numbers starts = new Numbers();

  /**
   * Each corner's vertex, from 0; and how far the indices of its place in a texture and of its
   * normal lie from that one, which takes no memory in the many files where all three are equal.
   */
  final List<Numbers> corners = Numbers.lists(3);

  /** The materials that faces use, with "" for none, and each face's number among them. */
  final Map<String, Integer> materials = new LinkedHashMap<>();

  final Numbers materialOfFace = new Numbers();

  final Set<String> libraries = new LinkedHashSet<>();
  int linesAndCurves;

  private final TextInput in;
  private final int[] highest = new int[3];
  private final long[] lineOfHighest = new long[3];
  private String material = "";
  private boolean endsInShortFace;
  private final Vector3d normal = new Vector3d();

  private ObjText(TextInput in) throws IOException {
    this.in = in;
    starts.add(0);
  }

  static ObjText read(Path file, Progress progress) throws IOException {
    try (TextInput in = new TextInput(file)) {
      ObjText text = new ObjText(in);
      while (in.nextLine()) {
        in.report(progress);
        in.joinContinued();
        text.statement(in.word());
      }
      if (text.endsInShortFace && in.endsMidLine()) {
        throw in.error("the file is cut off");
      }
      text.checkIndices();
      return text;
    }
  }

  private void statement(String keyword) throws IOException {
    endsInShortFace = false;
    switch (keyword) {
      case "v" -> vertex();
      case "vt" -> {
        uvs.get(0).add((float) in.number());
        uvs.get(1).add(in.hasWord() ? (float) in.number() : 0);
      }
      case "vn" -> {
        normal.set(in.number(), in.number(), in.number()).normalize();
        for (int axis = 0; axis < 3; axis++) {
          normals.get(axis).add((float) normal.get(axis));
        }
      }
      case "f" -> face();
      case "usemtl" -> material = in.hasWord() ? in.rest() : "";
      case "mtllib" -> {
        if (in.hasWord()) {
          libraries.add(in.rest());
        }
      }
      default -> {
        if (in.text().indexOf(0) >= 0) {
          throw in.error("the file is damaged: this is not text");
        }
        linesAndCurves += NOT_DRAWN.contains(keyword) ? 1 : 0;
      }
    }
  }

  /** A lone fourth number is a weight, which only curves use. */
  private void vertex() throws IOException {
    positions.add(in.number(), in.number(), in.number());
    double red = in.hasWord() ? in.number() : 0;
    if (in.hasWord()) {
      padColours(positions.size() - 1);
      colours.get(0).add((float) red);
      colours.get(1).add((float) in.number());
      colours.get(2).add((float) in.number());
    }
  }

  void padColours(int vertices) throws IOException {
    for (int channel = 0; channel < 3; channel++) {
      while (colours.get(channel).size() < vertices) {
        colours.get(channel).add(Double.NaN);
      }
    }
  }

  private void face() throws IOException {
    int count = 0;
    for (; in.hasWord(); count++) {
      String word = in.word();
      for (int kind = 0, from = 0, vertex = 0; kind < 3; kind++) {
        int slash = word.indexOf('/', from);
        int to = slash < 0 ? word.length() : slash;
        int index = kind > 0 && from >= to ? -1 : index(kind, word, from, to);
        corners.get(kind).add(index < 0 ? ABSENT : index - vertex);
        vertex = kind == 0 ? index : vertex;
        from = to + 1;
      }
    }
    endsInShortFace = count < 3;
    starts.add(corners.getFirst().size());
    materialOfFace.add(materials.computeIfAbsent(material, _ -> materials.size()));
  }

  /** Indices count from 1, or back from the latest. */
  private int index(int kind, String word, int from, int to) throws IOException {
    int index;
    try {
      index = Integer.parseInt(word, from, to, 10);
    } catch (NumberFormatException e) {
      throw in.error("\"" + word.substring(0, Math.min(40, word.length())) + "\" is not an index");
    }
    if (index < 0) {
      int back = count(kind) + index;
      if (back < 0) {
        throw in.error("the " + KINDS.get(kind) + " index " + index + " is out of range");
      }
      return back;
    }
    if (index == 0 && kind == 0) {
      throw in.error("the vertex index 0 is out of range, since they count from 1");
    }
    if (index > highest[kind]) {
      highest[kind] = index;
      lineOfHighest[kind] = in.lineNumber();
    }
    return index - 1;
  }

  /** A face may come before its vertices. Some programs index normals and then write none. */
  private void checkIndices() throws IOException {
    for (int kind = 0; kind < 3; kind++) {
      if (highest[kind] > count(kind) && (kind == 0 || count(kind) > 0)) {
        throw new IOException(
            "line %d: the %s index %d is out of range, since there are %d"
                .formatted(lineOfHighest[kind], KINDS.get(kind), highest[kind], count(kind)));
      }
    }
  }

  /** Of vertices (0), places in a texture (1) or normals (2). */
  int count(int kind) {
    return kind == 0 ? positions.size() : (kind == 1 ? uvs : normals).getFirst().size();
  }
}
