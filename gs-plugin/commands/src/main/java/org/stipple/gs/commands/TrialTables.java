package org.stipple.gs.commands;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An experiment's results: a row for each run, and a Markdown table of their means. */
final class TrialTables {
  private record Figure(String heading, String format, ToDoubleFunction<Trial> value) {
    String mean(List<List<Trial>> groups) {
      return String.format(
          Locale.ROOT,
          format,
          groups.stream()
              .mapToDouble(group -> group.stream().mapToDouble(value).average().orElseThrow())
              .average()
              .orElseThrow());
    }
  }

  private static final List<Figure> FIGURES =
      List.of(
          new Figure("steps", "%.0f", Trial::steps),
          new Figure("PSNR aligned", "%.2f", Trial::alignedPsnr),
          new Figure("SSIM aligned", "%.4f", Trial::alignedSsim),
          new Figure("PSNR", "%.2f", Trial::psnr),
          new Figure("SSIM", "%.4f", Trial::ssim),
          new Figure("splats", "%.0f", Trial::splats),
          new Figure("seconds", "%.1f", Trial::seconds));

  private TrialTables() {}

  static List<List<Object>> rows(List<Trial> trials) {
    Stream<List<Object>> body =
        trials.stream()
            .map(
                trial ->
                    Stream.<Object>concat(
                            Stream.of(trial.scene(), trial.views(), trial.recipe(), trial.seed()),
                            figures(List.of(List.of(trial))).map(BigDecimal::new))
                        .toList());
    return Stream.concat(Stream.of(List.<Object>copyOf(headings("seed"))), body).toList();
  }

  /** Means over the seeds, then over the scenes and view counts that every recipe has run. */
  static List<String> markdown(List<Trial> trials) {
    List<List<String>> rows = new ArrayList<>(List.of(headings("runs")));
    List<List<Trial>> splits = grouped(trials, trial -> List.of(trial.scene(), trial.views()));
    int recipes = grouped(trials, Trial::recipe).size();
    List<Trial> comparable = new ArrayList<>();
    for (List<Trial> split : splits) {
      List<List<Trial>> cells = grouped(split, Trial::recipe);
      cells.forEach(
          cell ->
              rows.add(
                  row(
                      cell.getFirst().scene(),
                      Integer.toString(cell.getFirst().views()),
                      List.of(cell))));
      comparable.addAll(cells.size() == recipes ? split : List.of());
    }
    for (List<Trial> recipe : grouped(comparable, Trial::recipe)) {
      List<List<Trial>> cells = grouped(recipe, trial -> List.of(trial.scene(), trial.views()));
      if (cells.size() > 1) {
        rows.add(row("mean of " + cells.size(), "", cells));
      }
    }
    return laidOut(rows);
  }

  private static List<String> headings(String fourth) {
    return Stream.concat(
            Stream.of("scene", "views", "recipe", fourth), FIGURES.stream().map(Figure::heading))
        .toList();
  }

  private static Stream<String> figures(List<List<Trial>> cells) {
    return FIGURES.stream().map(figure -> figure.mean(cells));
  }

  private static List<String> row(String scene, String views, List<List<Trial>> cells) {
    String runs = Integer.toString(cells.stream().mapToInt(List::size).sum());
    return Stream.concat(
            Stream.of(escaped(scene), views, escaped(cells.getFirst().getFirst().recipe()), runs),
            figures(cells))
        .toList();
  }

  private static List<List<Trial>> grouped(List<Trial> trials, Function<Trial, Object> key) {
    return List.copyOf(
        trials.stream()
            .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
            .values());
  }

  /** An underscore within a word means nothing to Markdown, and is common in names. */
  private static String escaped(String text) {
    return text.replaceAll("\\p{Cc}", "?")
        .replaceAll("[\\\\|*`<>\\[\\]&~$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})", "\\\\$0");
  }

  private static List<String> laidOut(List<List<String>> rows) {
    int[] widths = new int[rows.getFirst().size()];
    rows.forEach(row -> Arrays.setAll(widths, k -> Math.max(widths[k], row.get(k).length())));
    List<List<String>> ruled = new ArrayList<>(rows);
    ruled.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
    return ruled.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                    .mapToObj(k -> row.get(k) + " ".repeat(widths[k] - row.get(k).length()))
                    .collect(Collectors.joining(" | ", "| ", " |")))
        .toList();
  }
}
