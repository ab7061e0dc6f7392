package org.stipple.gs.bayes;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.stipple.scene.Column;
import org.stipple.scene.Palette;
import org.stipple.scene.Table;

/** BA-GS's four classes. */
public enum PointClass {
  A(0, "reliable detail", true, true, 0x3fbf7f),
  B(1, "flat surface", true, false, 0x4f8fe8),
  C(2, "sparse edge", false, true, 0xf5c542),
  D(3, "outlier", false, false, 0xf0453a);

  private static final int UNDECIDED = 0x8a8f98;

  final boolean dense;
  final boolean detailed;
  private final int number;
  private final String meaning;
  private final int rgb;

  PointClass(int number, String meaning, boolean dense, boolean detailed, int rgb) {
    this.number = number;
    this.meaning = meaning;
    this.dense = dense;
    this.detailed = detailed;
    this.rgb = rgb;
  }

  /** Colours a classified layer by class, and grey where the posterior is not above {@code tau}. */
  public static Palette palette(double tau) {
    return new Palette(
        Classifier.CLASS,
        Stream.concat(
                Arrays.stream(values()).map(value -> new Palette.Entry(value.label(), value.rgb)),
                Stream.of(new Palette.Entry("undecided", UNDECIDED)))
            .toList(),
        new Palette.Doubt(Classifier.POSTERIOR, bar(tau)));
  }

  /** Its value in the class column. */
  public int number() {
    return number;
  }

  public String label() {
    return name() + ": " + meaning;
  }

  /** The column with each point's posterior for this class. */
  public String posteriorColumn() {
    return "posterior_" + name().toLowerCase(Locale.ROOT);
  }

  /** The rows of a classified table that are in this class with a posterior above {@code tau}. */
  public IntPredicate members(Table table, double tau) {
    Column classes = table.column(Classifier.CLASS);
    Column posterior = table.column(Classifier.POSTERIOR);
    double bar = bar(tau);
    return row -> classes.getInt(row) == number && posterior.get(row) > bar;
  }

  /** The mixture's own, whatever a user has said; 0 where a file does not have it. */
  public double posterior(Table table, int row) {
    return table.has(posteriorColumn()) ? table.column(posteriorColumn()).get(row) : 0;
  }

  /** The class of a row of a classified table. */
  public static PointClass of(Table table, int row) {
    int number = table.column(Classifier.CLASS).getInt(row);
    return Arrays.stream(values()).filter(kind -> kind.number == number).findFirst().orElse(D);
  }

  public int rgb() {
    return rgb;
  }

  /** A posterior of 1, which an overruled row has, is above any bar. */
  private static double bar(double tau) {
    return Math.min(tau, Math.nextDown(1f));
  }
}
