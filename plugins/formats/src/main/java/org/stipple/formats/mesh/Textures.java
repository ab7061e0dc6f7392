package org.stipple.formats.mesh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.scene.Layer;
import org.stipple.scene.Picture;
import org.stipple.scene.StippleException;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;
import org.stipple.scene.mesh.Skin;

/** Reads each of a model's pictures once. One that cannot be read is a warning that names it. */
public final class Textures {
  /** Four gigabytes of pixels. */
  private static final long MAX_PIXELS = 1L << 30;

  private static final int MAX_FILE_BYTES = 1 << 30;

  /** A model may have this many pixels, and so many more for each byte of its pictures' files. */
  private static final long HARMLESS_PIXELS = 36_000_000;

  private static final int PIXELS_A_BYTE = 200;

  private final Path model;
  private final List<Note> notes;
  private final Map<String, Optional<Picture>> known = new HashMap<>();
  private long pixels;
  private long storedBytes;

  public Textures(Path model, List<Note> notes) {
    this.model = model;
    this.notes = notes;
  }

  /** The content of a picture that the file {@code owner} names. */
  public static byte[] bytes(Path owner, String name) throws IOException {
    Path file = LocalFiles.find(owner, name);
    if (Files.size(file) > MAX_FILE_BYTES) {
      throw new IOException("it is larger than the limit of 1 GiB");
    }
    return Files.readAllBytes(file);
  }

  /**
   * Refuses an output that would replace a texture of these layers. They keep no file names, so it
   * is known by its pixels.
   */
  public static void checkApart(Path output, Stream<Layer> layers) {
    List<Picture> textures =
        layers
            .flatMap(
                layer -> layer instanceof MeshLayer mesh ? mesh.parts().stream() : Stream.empty())
            .map(MeshPart::finish)
            .flatMap(
                finish ->
                    Stream.concat(
                        Stream.ofNullable(finish.texture()),
                        Stream.ofNullable(finish.glowTexture())))
            .map(Skin::picture)
            .toList();
    if (!textures.isEmpty()
        && Files.isRegularFile(output)
        && new Textures(output, new ArrayList<>())
            .picture(output, "", () -> Files.readAllBytes(output))
            .filter(old -> textures.stream().anyMatch(one -> Arrays.equals(one.rgb(), old.rgb())))
            .isPresent()) {
      throw new StippleException(output, "it is a texture of the model; choose another name");
    }
  }

  /** The smooth texture that the file {@code owner} names. */
  public Optional<Skin> skin(Path owner, String name, Skin.Wrap wrap) {
    return picture(owner, name, () -> bytes(owner, name))
        .map(picture -> new Skin(picture, wrap, wrap, true));
  }

  /** The same name in another folder's file is another picture. */
  public Optional<Picture> picture(Path owner, String name, FileErrors.Work<byte[]> content) {
    return known.computeIfAbsent(
        owner.toAbsolutePath().getParent() + "/" + name,
        _ -> {
          try {
            if (pixels >= MAX_PIXELS) {
              throw new IOException("the model's textures have reached the limit of 4 GiB");
            }
            byte[] stored = content.run();
            storedBytes += stored.length;
            Picture picture =
                Pictures.texture(stored, HARMLESS_PIXELS + PIXELS_A_BYTE * storedBytes - pixels);
            pixels += picture.rgb().length;
            return Optional.of(picture);
          } catch (IOException e) {
            notes.add(
                Note.warning(
                    model + ": left out the texture \"" + name + "\": " + FileErrors.cause(e)));
            return Optional.empty();
          }
        });
  }
}
