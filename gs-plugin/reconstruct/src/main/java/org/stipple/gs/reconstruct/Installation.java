package org.stipple.gs.reconstruct;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A tool as it was found.
 *
 * @param command what starts it: its program, after Python for a network
 */
public record Installation(Tool tool, List<String> command) {
  /** Fails if the program does not start. */
  public String version() {
    return Runner.ask(
            Stream.of(command.getFirst(), tool.isNetwork() ? "--version" : "help").toList())
        .stream()
        .flatMap(line -> Pattern.compile("(COLMAP|Python) \\d\\S*").matcher(line).results())
        .map(MatchResult::group)
        .findFirst()
        .orElse("an unknown version");
  }

  public Path program() {
    return Path.of(command.getLast());
  }

  /** Where InstantSplat's instructions put MASt3R's weights. */
  Path weights() {
    return program()
        .resolveSibling("mast3r/checkpoints/MASt3R_ViTLarge_BaseDecoder_512_catmlpdpt_metric.pth");
  }
}
