package org.stipple.scene.mesh;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4d;
import org.joml.Vector4dc;
import org.jspecify.annotations.Nullable;

/**
 * A material. Its colour is the product of the factor, the texture and the vertices' colours.
 *
 * @param colour red, green and blue in linear light, and the opacity
 * @param glow the light that it gives off, times the glow's texture if there is one
 * @param cutoff for {@link Cover#CUT}, the least opacity that is drawn
 * @param lit whether the scene's light shades it. What was made from photos has its shading already
 */
public record Finish(
    Vector4dc colour,
    @Nullable Skin texture,
    Vector3dc glow,
    @Nullable Skin glowTexture,
    Cover cover,
    double cutoff,
    boolean lit) {
  /** For what has neither a material nor colours. */
  public static final Finish PLAIN = of(new Vector4d(0.6, 0.6, 0.6, 1), null, true);

  /** What its opacity does: nothing, cuts holes, or lets what is behind show through. */
  public enum Cover {
    SOLID,
    CUT,
    GLASS
  }

  /** A solid one that does not glow. */
  public static Finish of(Vector4dc colour, @Nullable Skin texture, boolean lit) {
    return new Finish(colour, texture, new Vector3d(), null, Cover.SOLID, 0.5, lit);
  }
}
