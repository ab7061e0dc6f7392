package org.stipple.gs.reconstruct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.View;
import org.stipple.scene.Camera;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;
import org.stipple.scene.TestNeeds;

/** A test's folder, with photos and stand-in programs under awkward names. */
record Bench(Path folder) {
  Path photos() throws IOException {
    return Files.createDirectories(folder.resolve("-my \"best\" photos $HOME"));
  }

  Path output() {
    return folder.resolve("-the capture's folder");
  }

  /** Copies a real scene's first photos under these names. */
  void copy(String scene, String... names) throws IOException {
    List<Path> real = Source.of(List.of(TestNeeds.shared("scenes/" + scene))).files();
    for (int i = 0; i < names.length; i++) {
      Files.write(photos().resolve(names[i]), Files.readAllBytes(real.get(i)));
    }
  }

  /** A shell script in the bench's own PATH. */
  Path program(String name, String script) throws IOException {
    TestNeeds.require(File.separatorChar == '/', "the stand-ins are shell scripts");
    Path file = Files.createDirectories(folder.resolve("my tools")).resolve(name);
    Files.writeString(file, "#!/bin/sh\n" + script + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }

  Toolbox toolbox() {
    return new Toolbox(Map.of(), folder.resolve("my tools").toString());
  }

  /** A network whose Python is this script. */
  Installation network(Tool tool, String script) throws IOException {
    Path python = program("python3", script);
    Path weights = new Installation(tool, List.of(python.toString())).weights();
    Files.createDirectories(Objects.requireNonNull(weights.getParent()));
    Files.writeString(weights, "");
    Files.writeString(python.resolveSibling(tool.program()), "");
    return toolbox().find(tool);
  }

  Reconstruction.Result run(Installation installation, Consumer<String> log, Progress progress)
      throws IOException {
    return new Reconstruction(Source.of(List.of(photos())), installation, 8, output())
        .run(log, progress);
  }

  /** The run fails with these words, and leaves nothing. */
  void fails(Installation installation, String... words) {
    assertThatThrownBy(() -> run(installation, _ -> {}, Progress.NONE))
        .isInstanceOf(StippleException.class)
        .hasMessageContainingAll(words);
    assertThat(output()).doesNotExist();
  }

  Capture capture() {
    return CaptureReader.capture(output(), new ArrayList<>(), Progress.NONE);
  }

  static Map<String, Camera> cameras(Path capture) {
    return CaptureReader.capture(capture, new ArrayList<>(), Progress.NONE).views().list().stream()
        .collect(Collectors.toMap(View::name, View::camera));
  }
}
