package org.stipple.editor.outliner;

import java.beans.PropertyEditor;
import java.beans.PropertyEditorSupport;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.openide.nodes.PropertySupport;
import org.stipple.editor.api.Widgets;

/** A property, from functions. */
final class Row<T> extends PropertySupport<T> {
  private final Supplier<T> value;
  private final BooleanSupplier writable;
  private final Consumer<T> setter;
  private @Nullable Supplier<List<String>> choices;

  Row(
      String name,
      Class<T> type,
      String help,
      Supplier<T> value,
      BooleanSupplier writable,
      Consumer<T> setter) {
    super(name, type, name, help, true, true);
    this.value = value;
    this.writable = writable;
    this.setter = setter;
    setValue("suppressCustomEditor", true);
  }

  Row<T> among(Supplier<List<String>> allowed) {
    choices = allowed;
    return this;
  }

  @Override
  public T getValue() {
    return value.get();
  }

  /** The sheet takes a value that starts like markup for markup, unless it is given some. */
  @Override
  public @Nullable Object getValue(String hint) {
    return hint.equals("htmlDisplayValue") && value.get() instanceof String text
        ? "<html>" + Widgets.escaped(text)
        : super.getValue(hint);
  }

  @Override
  public void setValue(T next) {
    setter.accept(next);
  }

  @Override
  public boolean canWrite() {
    return writable.getAsBoolean();
  }

  @Override
  public PropertyEditor getPropertyEditor() {
    Supplier<List<String>> allowed = choices;
    return allowed == null
        ? super.getPropertyEditor()
        : new PropertyEditorSupport() {
          @Override
          public String[] getTags() {
            return allowed.get().stream().map(Row::tag).toArray(String[]::new);
          }

          @Override
          public String getAsText() {
            return tag(super.getAsText());
          }

          @Override
          public void setAsText(String text) {
            setValue(
                allowed.get().stream()
                    .filter(choice -> tag(choice).equals(text))
                    .findFirst()
                    .orElse(text));
          }
        };
  }

  /** The list of choices takes a name that starts like markup for markup. */
  private static String tag(String choice) {
    return choice.startsWith("<") ? " " + choice : choice;
  }
}
