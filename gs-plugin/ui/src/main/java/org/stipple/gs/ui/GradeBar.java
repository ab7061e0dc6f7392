package org.stipple.gs.ui;

import java.awt.Component;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSlider;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.Workspace;
import org.stipple.gs.splats.Grade;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Item;
import org.stipple.scene.Rows;
import org.stipple.scene.Settings;
import org.stipple.viewport.Sketch;

/** Sliders for splats' colour and opacity, whose effect shows as they move. */
final class GradeBar {
  private final Bar bar = new Bar().say("Adjust colour and opacity");
  private final Item item;
  private Grade grade = Grade.NONE;

  GradeBar(Item item) {
    this.item = item;
  }

  void open() {
    JPanel sliders =
        Widgets.row(Settings.fields(grade).stream().map(this::slider).toArray(Component[]::new));
    bar.addBelow(sliders);
    bar.button(
        "Apply",
        () ->
            Quick.edit(
                "Adjust Colour",
                scene -> scene.withItem(graded(grade)),
                _ -> {
                  Bar.closeAny();
                  Messages.status("Adjusted %,d splats.", item.scope().count());
                }));
    bar.open("Cancel");
    show();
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
              grade = Settings.with(grade, field.name(), value);
              label.setText(field.label() + " " + Sketch.number(value));
              show();
            });
    slider.setToolTipText(field.help());
    return Widgets.column(0, label, slider);
  }

  private Item graded(Grade by) {
    return by.equals(Grade.NONE)
        ? item
        : item.withLayer(item.points().changed(item.scope(), rows -> by.apply((SplatLayer) rows)));
  }

  /** The selection's own colour would hide the change. */
  private void show() {
    Grade now = grade;
    bar.update(
        () -> graded(now).withSelected(Rows.NONE).withColouring(null),
        shown -> Workspace.get().setDraft(scene -> scene.withItem(shown)));
  }
}
