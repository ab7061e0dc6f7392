package org.stipple.formats.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user says about a text cloud that leaves it open.
 *
 * @param columns a name for each column in turn, or {@link #SKIP}. Those that follow are left out.
 *     If there are none, they are found from the file
 */
public record TextOptions(List<String> columns, @Nullable Decimal decimal) {
  public static final TextOptions NONE = new TextOptions(List.of(), null);
  public static final String SKIP = "_";
}
