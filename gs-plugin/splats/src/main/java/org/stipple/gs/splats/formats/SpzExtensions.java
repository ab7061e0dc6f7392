package org.stipple.gs.splats.formats;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import org.stipple.formats.Note;

/** The extensions of an SPZ, of which only the one that names its axes is used. */
final class SpzExtensions {
  private static final int AXES_EXTENSION = 0xADBE0003;

  /** By the number that the extension gives them; 0 leaves them unsaid. */
  private static final List<String> AXES =
      List.of("RUB LDB RDB LUB RUB LDF RDF LUF RUF LFD RFD LFU RFU LBD RBD LBU RBU".split(" "));

  private SpzExtensions() {}

  /** Each extension is a type, a length and so many bytes. */
  static Axes axes(ByteBuffer extensions, Path file, List<Note> notes) throws IOException {
    extensions.order(ByteOrder.LITTLE_ENDIAN);
    Axes axes = Axes.RUB;
    int others = 0;
    while (extensions.remaining() >= 2 * Integer.BYTES) {
      int type = extensions.getInt();
      int length = extensions.getInt();
      if (length < 0 || length > extensions.remaining()) {
        throw new IOException("the file is damaged: an extension runs past its end");
      }
      if (type == AXES_EXTENSION) {
        int number = length < Integer.BYTES ? -1 : extensions.getInt(extensions.position());
        if (number < 0 || number >= AXES.size()) {
          throw new IOException("the file is damaged: it names axes that SPZ does not have");
        }
        axes = new Axes(AXES.get(number));
      } else {
        others++;
      }
      extensions.position(extensions.position() + length);
    }
    if (others > 0) {
      notes.add(Note.warning(file + ": left out " + others + " of its extensions"));
    }
    return axes;
  }
}
