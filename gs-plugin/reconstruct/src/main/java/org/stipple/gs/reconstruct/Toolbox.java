package org.stipple.gs.reconstruct;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Json;
import org.stipple.scene.StippleException;

/**
 * Finds the tools: where the user has said that they are, or else on the PATH.
 *
 * @param settings a path for any of the tools' {@link Tool#key} and {@link Tool#pythonKey}
 * @param path the folders to look in, as the variable PATH has them
 */
public record Toolbox(Map<String, String> settings, String path) {
  private static final String WHERE = "Tools, Options, Miscellaneous, Reconstruction";
  private static final double USUAL_GIGABYTES = 16;

  /** The settings' file. */
  public record Saved(Map<String, String> tools) {}

  /** The settings are in a file of their own, since the command line has no preferences. */
  public static Path file() {
    return Path.of(
        System.getProperty(
            "stipple.tools", System.getProperty("user.home") + "/.stipple/tools.json"));
  }

  public static Toolbox current() {
    Map<String, String> settings = new TreeMap<>();
    if (Files.exists(file())) {
      settings.putAll(Json.read(file(), Saved.class).tools());
    }
    return of(settings);
  }

  public static Toolbox of(Map<String, String> settings) {
    return new Toolbox(settings, Objects.requireNonNullElse(System.getenv("PATH"), ""));
  }

  public void save() {
    Json.write(new Saved(new TreeMap<>(settings)), file());
  }

  /** Fails with what is missing, and what to do about it. */
  public Installation find(Tool tool) {
    Path program = locate(tool.key(), tool.title(), Stream.of(), tool.program());
    if (!tool.isNetwork()) {
      return new Installation(tool, List.of(program.toString()));
    }
    // A script that is linked into a folder of the PATH has its modules beside its target.
    Path script = FileErrors.naming(program, program::toRealPath);
    Path python =
        locate(
            tool.pythonKey(),
            "The Python of " + tool.title(),
            Stream.of(".venv/bin", ".venv/Scripts").map(script::resolveSibling),
            "python",
            "python3");
    Installation found = new Installation(tool, List.of(python.toString(), script.toString()));
    if (tool == Tool.MAST3R && !Files.isRegularFile(found.weights())) {
      throw new StippleException(
          found.weights(),
          "MASt3R's weights are not there; get them as InstantSplat's README says");
    }
    return found;
  }

  /** Every tool that is ready, with the best for this many photos first. Fails if none is. */
  public List<Installation> all(int photos) {
    List<Installation> found = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    for (Tool tool : Tool.values()) {
      try {
        found.add(find(tool));
      } catch (StippleException e) {
        if (setting(tool.key()).isPresent()) {
          faults.add(" " + e.getMessage() + ".");
        }
      }
    }
    if (found.isEmpty()) {
      throw new StippleException(
          "No reconstruction tool was found. Install COLMAP, which needs no GPU (apt install colmap, brew install colmap, or colmap.github.io), or InstantSplat or VGGT. Then put it on the PATH, or name it in "
              + WHERE
              + "."
              + String.join("", faults));
    }
    found.sort(Comparator.comparing(one -> caution(one.tool(), photos).isPresent()));
    return found;
  }

  /** A warning, if the photos are more than a network is likely to hold in the GPU's memory. */
  public Optional<String> caution(Tool tool, int photos) {
    if (!tool.isNetwork()) {
      return Optional.empty();
    }
    OptionalDouble measured = gpuGigabytes();
    double memory = measured.orElse(USUAL_GIGABYTES);
    if (tool.gigabytes(photos) <= memory) {
      return Optional.empty();
    }
    return Optional.of(
        String.format(
            Locale.ROOT,
            "%s is likely to run out of memory: %d photos need about %.0f GB, and %s %.0f GB holds about %d. Use fewer photos, or COLMAP.",
            tool.title(),
            photos,
            tool.gigabytes(photos),
            measured.isPresent() ? "this GPU with" : "a GPU with",
            memory,
            IntStream.rangeClosed(1, photos)
                .filter(count -> tool.gigabytes(count) <= memory)
                .count()));
  }

  /** The networks run on the first GPU. */
  private OptionalDouble gpuGigabytes() {
    try {
      return search(folders(), "nvidia-smi").stream()
          .flatMap(
              smi ->
                  Runner.ask(
                      List.of(
                          smi.toString(),
                          "--query-gpu=memory.total",
                          "--format=csv,noheader,nounits"))
                      .stream())
          .filter(line -> line.matches("\\d+"))
          .mapToDouble(mebibytes -> Double.parseDouble(mebibytes) / 1024)
          .findFirst();
    } catch (StippleException _) {
      return OptionalDouble.empty();
    }
  }

  /** A setting is the program itself, its folder, or the folder above its bin. */
  private Path locate(String key, String title, Stream<Path> first, String... names) {
    Path set = setting(key).orElse(null);
    if (set == null) {
      return search(Stream.concat(first, folders()), names)
          .orElseThrow(
              () ->
                  new StippleException(
                      title
                          + " was not found: "
                          + names[0]
                          + " is not on the PATH. Install it, or name it in "
                          + WHERE));
    }
    return Files.isRegularFile(set)
        ? set
        : search(Stream.of(set, set.resolve("bin")), names)
            .orElseThrow(
                () ->
                    new StippleException(
                        set,
                        names[0]
                            + " is not there. Correct that in "
                            + WHERE
                            + ", or in "
                            + file()));
  }

  private Optional<Path> setting(String key) {
    return Optional.ofNullable(settings.get(key))
        .map(String::strip)
        .filter(text -> !text.isEmpty())
        .map(
            text ->
                text.matches("~[/\\\\].*")
                    ? System.getProperty("user.home") + text.substring(1)
                    : text)
        .map(text -> Path.of(new File(text).getAbsolutePath()));
  }

  /** A relative entry would run whatever lies in the folder that the user is in. */
  private Stream<Path> folders() {
    return Arrays.stream(path.split(File.pathSeparator))
        .map(File::new)
        .filter(File::isAbsolute)
        .filter(File::isDirectory)
        .map(File::toPath);
  }

  /** On Windows, COLMAP's batch file is what finds its libraries. */
  private static Optional<Path> search(Stream<Path> folders, String... names) {
    List<String> endings = File.separatorChar == '\\' ? List.of(".bat", ".exe", "") : List.of("");
    return folders
        .flatMap(
            folder ->
                Arrays.stream(names)
                    .flatMap(name -> endings.stream().map(ending -> folder.resolve(name + ending))))
        .filter(Files::isRegularFile)
        .findFirst();
  }
}
