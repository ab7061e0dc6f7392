package org.stipple.gs.page;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.stipple.formats.Pictures;
import org.stipple.formats.mesh.Exports;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;

/** Encodes a texture from its pixels alone, so nothing else of its file goes into a page. */
final class WebTexture {
  private static final float QUALITY = 0.9f;

  /** Below this, a JPEG has smeared hard edges of colour. */
  private static final double LEAST_DECIBELS = 33;

  private WebTexture() {}

  /** A JPEG if that is true enough and saves half, as it does of a photo; else a PNG. */
  static byte[] of(Picture texture, Progress progress) {
    byte[] png = Exports.png(texture, progress);
    if (!Exports.isOpaque(texture)) {
      return png;
    }
    try {
      byte[] jpeg = jpeg(texture);
      return jpeg.length < png.length / 2
              && texture.psnr(Pictures.texture(jpeg, Long.MAX_VALUE)) > LEAST_DECIBELS
          ? jpeg
          : png;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] jpeg(Picture texture) throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    ImageWriteParam how = writer.getDefaultWriteParam();
    how.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    how.setCompressionQuality(QUALITY);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(Pictures.toImage(texture), null, null), how);
    } finally {
      writer.dispose();
    }
    return bytes.toByteArray();
  }
}
