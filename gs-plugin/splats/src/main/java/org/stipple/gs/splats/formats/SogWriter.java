package org.stipple.gs.splats.formats;

import com.luciad.imageio.webp.CompressionType;
import com.luciad.imageio.webp.WebPImageWriterSpi;
import com.luciad.imageio.webp.WebPWriteParam;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.stipple.formats.Json;
import org.stipple.formats.Note;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Progress;

/** PlayCanvas's SOG, version 2: a zip of {@code meta.json} and lossless WebP pictures. */
public final class SogWriter implements SplatWriter {
  /** So that the same splats give the same bytes. */
  private static final LocalDateTime DATE = LocalDateTime.of(2000, 1, 1, 0, 0);

  @Override
  public String extension() {
    return "sog";
  }

  @Override
  public void write(SplatLayer splats, OutputStream out, List<Note> notes, Progress progress)
      throws IOException {
    SogEncoder sog = new SogEncoder(Precision.aboutZero(splats), notes, progress.part(0, 0.6));
    List<SogEncoder.Texture> textures = sog.textures();
    AtomicInteger done = new AtomicInteger();
    List<byte[]> files =
        textures.parallelStream()
            .map(
                texture -> {
                  progress.advance("Packing", 0.6 + 0.4 * done.getAndIncrement() / textures.size());
                  return Webp.encode(texture.image());
                })
            .toList();
    ZipOutputStream zip = new ZipOutputStream(out);
    store(zip, "meta.json", Json.of(sog.meta()).getBytes(StandardCharsets.UTF_8));
    for (int k = 0; k < files.size(); k++) {
      store(zip, textures.get(k).name(), files.get(k));
    }
    zip.finish();
  }

  /** Not deflated, so that a viewer can take each file straight from the download. */
  private static void store(ZipOutputStream zip, String name, byte[] bytes) throws IOException {
    CRC32 sum = new CRC32();
    sum.update(bytes);
    ZipEntry entry = new ZipEntry(name);
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(bytes.length);
    entry.setCrc(sum.getValue());
    entry.setTimeLocal(DATE);
    zip.putNextEntry(entry);
    zip.write(bytes);
    zip.closeEntry();
  }

  /** A class of its own, so that the library is loaded only when a SOG is written. */
  private static final class Webp {
    static byte[] encode(BufferedImage image) {
      WebPWriteParam how = new WebPWriteParam(Locale.ROOT);
      how.setCompressionType(CompressionType.Lossless);
      // Otherwise the colour under an alpha of 0 is lost.
      how.setExact(true);
      // More effort takes much longer, and saves nothing on such noisy pictures.
      how.setMethod(4);
      how.setCompressionQuality(0.5f);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      ImageWriter writer = new WebPImageWriterSpi().createWriterInstance(null);
      try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
        writer.setOutput(out);
        writer.write(null, new IIOImage(image, null, null), how);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        writer.dispose();
      }
      return bytes.toByteArray();
    }
  }
}
