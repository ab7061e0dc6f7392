package org.stipple.gs.render;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL41;

/**
 * The planes that are on the GPU. One that replaces another takes over its texture, and only the
 * pages that differ are sent.
 */
final class PlaneTextures {
  private static final class Texture {
    final int id;
    final int ints;
    final int rows;
    int[][] pages = new int[0][];

    Texture(Plane plane) {
      ints = plane.ints;
      rows = plane.pages.length;
      id = Framebuffer.texture(ints == 1 ? GL41.GL_R32UI : GL41.GL_RGBA32UI, width(), rows, 1);
    }

    int width() {
      return Plane.ROW * Math.ceilDiv(ints, 4);
    }

    long sharedWith(Plane plane) {
      return IntStream.range(0, Math.min(pages.length, plane.pages.length))
          .filter(page -> holds(plane, page))
          .count();
    }

    @SuppressWarnings("ArrayEquals") // Pages are compared by identity.
    boolean holds(Plane plane, int page) {
      return page < pages.length && pages[page].equals(plane.pages[page]);
    }
  }

  private final Map<Plane, Texture> textures = new HashMap<>();
  private long uploaded;

  /** Holds these planes, and frees all others. */
  void keep(Set<Plane> planes) {
    List<Texture> spare = new ArrayList<>();
    textures.forEach(
        (plane, texture) -> {
          if (!planes.contains(plane)) {
            spare.add(texture);
          }
        });
    textures.keySet().retainAll(planes);
    Map<Plane, Optional<Texture>> added = new HashMap<>();
    for (Plane plane : planes) {
      if (!textures.containsKey(plane)) {
        Optional<Texture> old =
            spare.stream()
                .filter(
                    one ->
                        one.ints == plane.ints
                            && one.rows >= plane.pages.length
                            && one.rows <= 2 * plane.pages.length)
                .max(Comparator.comparingLong(one -> one.sharedWith(plane)));
        old.ifPresent(spare::remove);
        added.put(plane, old);
      }
    }
    spare.forEach(texture -> GL41.glDeleteTextures(texture.id));
    added.forEach(
        (plane, old) ->
            textures.put(plane, upload(plane, old.orElseGet(() -> new Texture(plane)))));
  }

  /** The texture of a plane, or 0 if it is not held. */
  int id(@Nullable Plane plane) {
    Texture texture = textures.get(plane);
    return texture == null ? 0 : texture.id;
  }

  long bytes() {
    return textures.values().stream()
        .mapToLong(texture -> 4L * texture.ints * Plane.ROW * texture.rows)
        .sum();
  }

  /** Bytes sent so far. */
  long uploaded() {
    return uploaded;
  }

  private Texture upload(Plane plane, Texture texture) {
    GL41.glBindTexture(GL41.GL_TEXTURE_2D, texture.id);
    for (int page = 0; page < plane.pages.length; page++) {
      if (!texture.holds(plane, page)) {
        GL41.glTexSubImage2D(
            GL41.GL_TEXTURE_2D,
            0,
            0,
            page,
            texture.width(),
            1,
            plane.ints == 1 ? GL41.GL_RED_INTEGER : GL41.GL_RGBA_INTEGER,
            GL41.GL_UNSIGNED_INT,
            plane.pages[page]);
        uploaded += 4L * plane.pages[page].length;
      }
    }
    texture.pages = plane.pages;
    return texture;
  }
}
