package org.stipple.gs.bayes;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntPredicate;
import org.stipple.scene.Column;
import org.stipple.scene.Palette;
import org.stipple.scene.Table;

/** BA-GS's four classes. */
public enum PointClass {
  A(0, "reliable detail", true, true, 0x3fbf7f),
  B(1, "flat surface", true, false, 0x4f8fe8),
  C(2, "sparse edge", false, true, 0xf5c542),
  D(3, "outlier", false, false, 0xf0453a);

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

  /** Colours a classified cloud by class. */
  public static Palette palette() {
    return new Palette(
        Classifier.CLASS,
        Arrays.stream(values()).map(value -> new Palette.Entry(value.label(), value.rgb)).toList());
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
    return row -> classes.getInt(row) == number && posterior.get(row) > tau;
  }
}
