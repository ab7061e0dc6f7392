package org.stipple.gs.page;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.OutputFile;

/** Fills the page that the build made with a title, and with parts that {@code parts.js} reads. */
final class Html {
  /** A build without npm has none. */
  static final @Nullable URL TEMPLATE = Html.class.getResource("page.html");

  /** The most bytes in one element. A browser's strings end at some hundred million. */
  private static final int PIECE = 3 << 20;

  /** What writes the parts. */
  interface Parts {
    void writeTo(Html html) throws IOException;
  }

  private final OutputStream out;

  private Html(OutputStream out) {
    this.out = out;
  }

  static void write(OutputStream out, String title, Parts parts) throws IOException {
    String[] halves;
    try (InputStream in = Objects.requireNonNull(TEMPLATE).openStream()) {
      halves = new String(in.readAllBytes(), StandardCharsets.UTF_8).split("@parts@", 2);
    }
    Html html = new Html(out);
    html.text(halves[0].replace("@title@", title.replace("&", "&amp;").replace("<", "&lt;")));
    parts.writeTo(html);
    html.text(halves[1]);
  }

  void part(String name, OutputFile.Content content) throws IOException {
    try (OutputStream pieces = new BufferedOutputStream(new Pieces(name), PIECE)) {
      content.writeTo(pieces);
    }
  }

  void gzipped(String name, OutputFile.Content content) throws IOException {
    part(
        name,
        pieces -> {
          try (OutputStream gzip = new GZIPOutputStream(pieces, 1 << 16)) {
            content.writeTo(gzip);
          }
        });
  }

  private void text(String text) throws IOException {
    out.write(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Makes elements of each write. */
  private final class Pieces extends OutputStream {
    private final String name;

    Pieces(String name) {
      this.name = name;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      for (int done = 0; done < length; done += PIECE) {
        int from = offset + done;
        text("<script type=\"text/plain\" data-part=\"" + name + "\">");
        out.write(
            Base64.getEncoder()
                .encode(Arrays.copyOfRange(bytes, from, from + Math.min(PIECE, length - done))));
        text("</script>\n");
      }
    }
  }
}
