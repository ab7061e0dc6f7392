package org.stipple.gs.splats.formats;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.ply.PlyHeader;
import org.stipple.formats.ply.PlyHeader.Element;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.formats.Chunks.Triple;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;

/** The compressed PLY of PlayCanvas: elements of chunks, of packed splats and of harmonics. */
public final class CompressedPlyReader implements LayerReader {
  private static final List<String> ELEMENTS = List.of("chunk", "vertex", "sh");

  @Override
  public String description() {
    return "compressed PLY";
  }

  @Override
  public Match match(Path source, String head) {
    return SplatPly.has(head, Chunks.PACKED.getFirst()) ? Match.SPECIFIC : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    try (BinaryInput in = new BinaryInput(source)) {
      PlyHeader header = PlyHeader.read(in);
      List<Element> elements = elements(header, in);
      int count = (int) elements.get(1).count();
      int degree = elements.size() < 3 ? 0 : SplatPly.degreeOf(names(elements.get(2)));
      if (elements.getFirst().count() < Math.ceilDiv(count, Chunks.ROWS)
          || (degree > 0 && elements.get(2).count() != count)) {
        throw new IOException("the file is damaged: the counts of its elements do not agree");
      }
      SplatBuilder splats = new SplatBuilder(count, degree);
      Chunks chunks = chunks(in, elements.getFirst(), count);
      vertices(in, elements.get(1), chunks, splats, progress.part(0, degree > 0 ? 0.4 : 1));
      if (degree > 0) {
        harmonics(in, elements.get(2), degree, splats, progress.part(0.4, 1));
      }
      List<Note> notes = new ArrayList<>();
      for (Element other : header.elements().subList(elements.size(), header.elements().size())) {
        notes.add(Note.warning(source + ": left out the element \"" + other.name() + "\""));
      }
      return new PlyComments(header.comments()).imported(source, splats, notes);
    }
  }

  /** The two or three that are read. Fails unless the file is long enough for them. */
  private static List<Element> elements(PlyHeader header, BinaryInput in) throws IOException {
    List<Element> elements =
        IntStream.range(0, Math.min(ELEMENTS.size(), header.elements().size()))
            .takeWhile(k -> header.elements().get(k).name().equals(ELEMENTS.get(k)))
            .mapToObj(header.elements()::get)
            .toList();
    if (header.encoding() != PlyHeader.Encoding.BINARY_LITTLE_ENDIAN
        || elements.size() < 2
        || elements.stream().anyMatch(Element::hasLists)) {
      throw new IOException(
          "a compressed PLY must be binary little-endian, with chunks and then vertices");
    }
    long bytes = 0;
    for (Element element : elements) {
      bytes += (long) in.checkedCount(element.count(), element.leastBytes()) * element.leastBytes();
    }
    if (bytes > in.remaining()) {
      throw new EOFException();
    }
    return elements;
  }

  private static Chunks chunks(BinaryInput in, Element element, int splats) throws IOException {
    Chunks chunks = new Chunks(splats);
    int colours = Triple.COLOUR.limit(0);
    boolean old = !names(element).contains(Chunks.PROPERTIES.get(colours));
    int[] offsets =
        offsets(element, old ? Chunks.PROPERTIES.subList(0, colours) : Chunks.PROPERTIES, "float");
    for (int channel = 0; channel < 3; channel++) {
      Arrays.fill(chunks.limits()[colours + 3 + channel], 1);
    }
    Records.read(
        in::read,
        chunks.count(),
        element.leastBytes(),
        Progress.NONE,
        (bytes, at, chunk) -> {
          for (int k = 0; k < offsets.length; k++) {
            chunks.limits()[k][chunk] = bytes.getFloat(at + offsets[k]);
          }
        });
    in.skip((element.count() - chunks.count()) * element.leastBytes());
    return chunks;
  }

  private static void vertices(
      BinaryInput in, Element element, Chunks chunks, SplatBuilder splats, Progress progress)
      throws IOException {
    int[] offsets = offsets(element, Chunks.PACKED, "uint");
    Column.Builder[] xyz = splats.columns(PointLayer.XYZ);
    Column.Builder[] scale = splats.columns(SplatLayer.SCALE);
    Column.Builder[] dc = splats.columns(SplatLayer.DC);
    Column.Builder[] rotation = splats.columns(SplatLayer.ROTATION);
    Column.Builder opacity = splats.column(SplatLayer.OPACITY);
    Records.read(
        in::read,
        splats.count(),
        element.leastBytes(),
        progress,
        (bytes, at, row) -> {
          int position = bytes.getInt(at + offsets[0]);
          int size = bytes.getInt(at + offsets[2]);
          int colour = bytes.getInt(at + offsets[3]);
          for (int k = 0; k < 3; k++) {
            xyz[k].set(row, chunks.unpack(Triple.POSITION, k, row, position));
            scale[k].set(row, chunks.unpack(Triple.SCALE, k, row, size));
            dc[k].set(row, Harmonics.fromColour(chunks.unpack(Triple.COLOUR, k, row, colour)));
          }
          opacity.set(row, SplatBuilder.logitOfByte(colour & 255));
          SmallestThree.unpack(bytes.getInt(at + offsets[1]), Chunks.TURN_STEPS, rotation, row);
        });
  }

  private static void harmonics(
      BinaryInput in, Element element, int degree, SplatBuilder splats, Progress progress)
      throws IOException {
    int[] offsets = offsets(element, SplatBuilder.restNames(degree), "uchar");
    // The middle of its part, but for the two ends.
    IntToDoubleFunction meaning =
        b -> Chunks.HARMONICS.at(b == 0 ? 0 : b == 255 ? 512 : 2 * b + 1, 512);
    Records.readBlocks(
        in::read,
        splats.count(),
        element.leastBytes(),
        progress,
        ByteColumns.decoder(splats.rest(), offsets, meaning));
  }

  /** Where some properties lie in a record. */
  private static int[] offsets(Element element, List<String> wanted, String type)
      throws IOException {
    List<String> names = names(element);
    int[] offsets = new int[wanted.size()];
    for (int k = 0; k < offsets.length; k++) {
      int index = names.indexOf(wanted.get(k));
      if (index < 0 || !PlyHeader.nameOf(element.properties().get(index).type()).equals(type)) {
        throw new IOException("the compressed PLY has no " + type + " property " + wanted.get(k));
      }
      offsets[k] =
          element.properties().stream()
              .limit(index)
              .map(PlyHeader.Property::type)
              .mapToInt(ScalarType::bytes)
              .sum();
    }
    return offsets;
  }

  private static List<String> names(Element element) {
    return element.properties().stream().map(PlyHeader.Property::name).toList();
  }
}
