package org.stipple.editor.api;

import java.awt.Component;
import java.util.function.Consumer;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JSlider;
import org.stipple.scene.Settings;
import org.stipple.viewport.Sketch;

/** A row of sliders for a settings record of doubles. */
public final class Sliders<R extends Record> {
  private final Consumer<R> moved;
  private R settings;

  public Sliders(R settings, Consumer<R> moved) {
    this.settings = settings;
    this.moved = moved;
  }

  public R get() {
    return settings;
  }

  public JComponent component() {
    return Widgets.row(
        Settings.fields(settings).stream().map(this::slider).toArray(Component[]::new));
  }

  private JComponent slider(Settings.Field field) {
    JLabel label = Widgets.label(field.label() + " " + Sketch.number((double) field.value()));
    JSlider slider =
        Widgets.slider(
            field.label(),
            field.min(),
            field.max(),
            (double) field.value(),
            value -> {
              settings = Settings.with(settings, field.name(), value);
              label.setText(field.label() + " " + Sketch.number(value));
              moved.accept(settings);
            });
    slider.setToolTipText(field.help());
    return Widgets.column(0, label, slider);
  }
}
