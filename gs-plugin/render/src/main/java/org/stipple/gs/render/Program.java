package org.stipple.gs.render;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Matrix4fc;
import org.lwjgl.opengl.GL41;
import org.lwjgl.opengl.GL43;

/**
 * A linked shader program. Its textures go on units that the engine does not use, and so need no
 * putting back.
 */
final class Program {
  static final int FIRST_UNIT = 16;

  private static final Pattern INCLUDE = Pattern.compile("#include (\\S+)");
  private static final String CONSTANTS =
      "ROW="
          + Plane.ROW
          + " TILE="
          + DeviceOrder.TILE
          + " NONE="
          + Integer.toUnsignedString(DepthSort.NONE)
          + "u ";

  private final int id = GL41.glCreateProgram();
  private final Map<String, Integer> locations = new HashMap<>();
  private final Map<String, Integer> units = new HashMap<>();

  /** The definitions are words, each a name or a name=value. */
  Program(String definitions, List<String> files) {
    for (String file : files) {
      boolean compute = file.endsWith(".comp");
      int shader =
          GL41.glCreateShader(
              compute
                  ? GL43.GL_COMPUTE_SHADER
                  : file.endsWith(".vert") ? GL41.GL_VERTEX_SHADER : GL41.GL_FRAGMENT_SHADER);
      GL41.glShaderSource(
          shader,
          "#version " + (compute ? 430 : 410) + " core\n",
          (CONSTANTS + definitions).replaceAll("(\\w+)=?(\\S*) *", "#define $1 $2\n"),
          source(file));
      GL41.glCompileShader(shader);
      if (GL41.glGetShaderi(shader, GL41.GL_COMPILE_STATUS) == 0) {
        throw new IllegalStateException(
            file + " does not compile: " + GL41.glGetShaderInfoLog(shader));
      }
      GL41.glAttachShader(id, shader);
      GL41.glDeleteShader(shader);
    }
    GL41.glLinkProgram(id);
    if (GL41.glGetProgrami(id, GL41.GL_LINK_STATUS) == 0) {
      throw new IllegalStateException(files + " do not link: " + GL41.glGetProgramInfoLog(id));
    }
  }

  Program use() {
    GL41.glUseProgram(id);
    return this;
  }

  Program set(String name, int value) {
    GL41.glUniform1i(location(name), value);
    return this;
  }

  /** A float, a vec2, a vec4 or a mat4. */
  Program floats(String name, float... values) {
    switch (values.length) {
      case 1 -> GL41.glUniform1fv(location(name), values);
      case 2 -> GL41.glUniform2fv(location(name), values);
      case 4 -> GL41.glUniform4fv(location(name), values);
      default -> GL41.glUniformMatrix4fv(location(name), false, values);
    }
    return this;
  }

  Program set(String name, Matrix4fc matrix) {
    return floats(name, matrix.get(new float[16]));
  }

  Program texture(String name, int texture) {
    return texture(name, GL41.GL_TEXTURE_2D, texture);
  }

  Program texture(String name, int target, int texture) {
    int unit = Objects.requireNonNullElse(units.get(name), FIRST_UNIT + 1 + units.size());
    units.put(name, unit);
    GL41.glActiveTexture(GL41.GL_TEXTURE0 + unit);
    GL41.glBindTexture(target, texture);
    GL41.glActiveTexture(GL41.GL_TEXTURE0 + FIRST_UNIT);
    return set(name, unit);
  }

  /** For a program of Screen.vert. */
  void fill() {
    GL41.glDrawArrays(GL41.GL_TRIANGLES, 0, 3);
  }

  void free() {
    GL41.glDeleteProgram(id);
  }

  private int location(String name) {
    return locations.computeIfAbsent(name, _ -> GL41.glGetUniformLocation(id, name));
  }

  private static String source(String file) {
    try (InputStream in = Objects.requireNonNull(Program.class.getResourceAsStream(file))) {
      return INCLUDE
          .matcher(new String(in.readAllBytes(), StandardCharsets.UTF_8))
          .replaceAll(include -> Matcher.quoteReplacement(source(include.group(1))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
