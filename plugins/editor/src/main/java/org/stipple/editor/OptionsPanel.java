package org.stipple.editor;

import javax.swing.JComponent;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.netbeans.spi.options.OptionsPanelController;
import org.openide.util.Lookup;
import org.stipple.editor.api.Options;
import org.stipple.editor.api.OptionsPage;
import org.stipple.editor.api.SettingsSheet;

/** The editor's page in Tools, Options. */
@OptionsPanelController.SubRegistration(displayName = "Editor")
public final class OptionsPanel extends OptionsPage {
  private @Nullable SettingsSheet<Options> sheet;

  @Override
  public void update() {
    sheet().set(Options.current());
  }

  @Override
  public void applyChanges() {
    if (sheet != null) {
      Options next = sheet.get();
      SwingUtilities.invokeLater(() -> Options.set(next));
    }
  }

  @Override
  public boolean isChanged() {
    return sheet != null && !sheet.get().equals(Options.current());
  }

  @Override
  public JComponent getComponent(Lookup lookup) {
    return sheet().component();
  }

  private SettingsSheet<Options> sheet() {
    if (sheet == null) {
      sheet = new SettingsSheet<>(Options.current());
    }
    return sheet;
  }
}
