package org.stipple.gs.reconstruct;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stipple.scene.Progress;

/**
 * Runs COLMAP's commands. Its releases move options between groups, such as from SiftMatching to
 * FeatureMatching, so each is given by its last name and looked up in the command's own help.
 */
final class ColmapProgram {
  /** A count of files or of blocks, a block in a square of them, or a count of placed photos. */
  private static final Pattern COUNT = Pattern.compile("\\[(\\d+)/(\\d+)(?:, (\\d+)/\\d+)?\\]");

  private static final Pattern PLACED = Pattern.compile("Registering image #\\d+ \\(\\D*(\\d+)\\)");

  private final Installation installation;
  private final Workshop shop;
  private final int photos;
  private final Map<String, String> helps = new HashMap<>();

  ColmapProgram(Installation installation, Workshop shop, int photos) {
    this.installation = installation;
    this.shop = shop;
    this.photos = photos;
  }

  /** {@code options} are names and values in turn. A name that starts with dashes goes as it is. */
  void run(String command, String options, String activity, Progress progress) {
    progress.advance(activity, 0);
    String help =
        helps.computeIfAbsent(command, _ -> String.join("\n", Runner.ask(with(command, "-h"))));
    List<String> line = with(command);
    String[] words = options.strip().split(" +", -1);
    for (int i = 0; i < words.length; i += 2) {
      Matcher known = Pattern.compile("--\\w+\\." + words[i] + "\\b").matcher(help);
      if (words[i].startsWith("--")) {
        line.addAll(List.of(words[i], words[i + 1]));
      } else if (known.find()) {
        line.addAll(List.of(known.group(), words[i + 1]));
      }
    }
    shop.run(line, said -> share(said).ifPresent(share -> progress.report(activity, share)));
  }

  private List<String> with(String... words) {
    List<String> line = new ArrayList<>(installation.command());
    line.addAll(List.of(words));
    return line;
  }

  private OptionalDouble share(String line) {
    Matcher count = COUNT.matcher(line);
    if (count.find()) {
      double all = Double.parseDouble(count.group(2));
      double within = count.group(3) == null ? 1 : Double.parseDouble(count.group(3)) / all;
      return OptionalDouble.of((Double.parseDouble(count.group(1)) - 1 + within) / all);
    }
    Matcher placed = PLACED.matcher(line);
    return placed.find()
        ? OptionalDouble.of(Double.parseDouble(placed.group(1)) / photos)
        : OptionalDouble.empty();
  }
}
