package org.stipple.editor;

import java.awt.Component;
import java.awt.FlowLayout;
import java.util.Locale;
import javax.swing.BorderFactory;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.openide.awt.StatusLineElementProvider;
import org.openide.util.lookup.ServiceProvider;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.Item;

/** The status bar's part that has the tool's hint and the active layer's counts. */
@ServiceProvider(service = StatusLineElementProvider.class, position = -100)
public final class StatusCounts implements StatusLineElementProvider {
  @Override
  public Component getStatusLineElement() {
    Workspace workspace = Workspace.get();
    JLabel hint = Widgets.label("");
    JLabel counts = Widgets.label("");
    hint.setEnabled(false);
    JPanel panel = new JPanel(new FlowLayout(FlowLayout.RIGHT, 12, 2));
    panel.add(hint);
    counts.setBorder(BorderFactory.createEmptyBorder(0, 0, 0, 8));
    panel.add(counts);
    workspace.addListener(
        () -> {
          // A running job has its progress bar here.
          hint.setText(
              workspace.active().isEmpty() || workspace.job().isPresent() ? "" : Viewer.hint());
          counts.setText(workspace.active().map(StatusCounts::counts).orElse(""));
        });
    return panel;
  }

  private static String counts(Item item) {
    return item.layer().counted()
        + (item.selected().isEmpty()
            ? ""
            : String.format(Locale.ROOT, ", %,d selected", item.selected().count()))
        + (item.hidden().isEmpty()
            ? ""
            : String.format(Locale.ROOT, ", %,d hidden", item.hidden().count()));
  }
}
