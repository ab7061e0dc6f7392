package org.stipple.formats.obj;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.stipple.formats.TextInput;
import org.stipple.formats.mesh.Numbers;
import org.stipple.scene.Progress;

/** The statements of an OBJ, with positions as doubles. */
final class ObjText {
  private static final List<String> KINDS = List.of("vertex", "texture coordinate", "normal");
  private static final Set<String> NOT_DRAWN = Set.of("l", "curv", "curv2", "surf");

  final Numbers positions = new Numbers();

  /** Three for each vertex up to the last that has a colour; NaN for those that have none. */
  final Numbers colours = new Numbers();

  final Numbers uvs = new Numbers();
  final Numbers normals = new Numbers();

  /** Each face's first corner, and then the number of corners. */
  final IntStream.Builder starts = IntStream.builder().add(0);

  /** Each corner's position, place in a texture and normal, from 0; -1 where it has none. */
  final List<IntStream.Builder> corners =
      List.of(IntStream.builder(), IntStream.builder(), IntStream.builder());

  /** The faces by the name of their material, which is "" for none. */
  final Map<String, IntStream.Builder> groups = new LinkedHashMap<>();

  final Set<String> libraries = new LinkedHashSet<>();
  int linesAndCurves;

  private final TextInput in;
  private final int[] highest = new int[3];
  private final long[] lineOfHighest = new long[3];
  private String material = "";
  private boolean endsInShortFace;
  private int faces;
  private int cornerCount;

  private ObjText(TextInput in) {
    this.in = in;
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
      case "vt" -> uvs.add(in.number()).add(in.hasWord() ? in.number() : 0);
      case "vn" -> normals.add(in.number()).add(in.number()).add(in.number());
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
    positions.add(in.number()).add(in.number()).add(in.number());
    double red = in.hasWord() ? in.number() : 0;
    if (in.hasWord()) {
      while (colours.size() < positions.size() - 3) {
        colours.add(Double.NaN);
      }
      colours.add(red).add(in.number()).add(in.number());
    }
  }

  private void face() throws IOException {
    int first = cornerCount;
    for (; in.hasWord(); cornerCount++) {
      String word = in.word();
      for (int kind = 0, from = 0; kind < 3; kind++) {
        int slash = word.indexOf('/', from);
        int to = slash < 0 ? word.length() : slash;
        corners.get(kind).add(kind > 0 && from >= to ? -1 : index(kind, word, from, to));
        from = to + 1;
      }
    }
    endsInShortFace = cornerCount - first < 3;
    Numbers.checkCount(cornerCount);
    starts.add(cornerCount);
    groups.computeIfAbsent(material, _ -> IntStream.builder()).add(faces++);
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

  private int count(int kind) {
    return kind == 1 ? uvs.size() / 2 : (kind == 0 ? positions : normals).size() / 3;
  }
}
