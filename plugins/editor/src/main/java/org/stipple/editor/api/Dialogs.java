package org.stipple.editor.api;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JPanel;
import org.openide.DialogDescriptor;
import org.openide.DialogDisplayer;
import org.stipple.scene.Settings;

/** Asks for settings. */
public final class Dialogs {
  /** What the user last chose, by the kind of settings. */
  private static final Map<Class<?>, Record> LAST = new HashMap<>();

  private Dialogs() {}

  /** Shows a panel with Cancel and one other button, and says whether that was pushed. */
  public static boolean accept(String title, String button, JComponent content) {
    content.setBorder(BorderFactory.createEmptyBorder(12, 12, 0, 12));
    Object[] options = {button, DialogDescriptor.CANCEL_OPTION};
    return button.equals(
        DialogDisplayer.getDefault()
            .notify(
                new DialogDescriptor(
                    content,
                    title,
                    true,
                    options,
                    button,
                    DialogDescriptor.DEFAULT_ALIGN,
                    null,
                    null)));
  }

  /** A property sheet under a heading. */
  public static <R extends Record> Optional<R> ask(String title, JComponent heading, R settings) {
    SettingsSheet<R> sheet = new SettingsSheet<>(settings);
    JPanel panel = new JPanel(new BorderLayout(8, 8));
    panel.add(heading, BorderLayout.NORTH);
    panel.add(sheet.component());
    panel.setPreferredSize(new Dimension(440, 200 + 22 * Settings.fields(settings).size()));
    return accept(title, "OK", panel) ? Optional.of(sheet.get()) : Optional.empty();
  }

  /** The same, starting from what the user last chose. */
  public static <R extends Record> Optional<R> askAgain(
      String title, JComponent heading, Class<R> kind, R defaults) {
    Optional<R> answer = ask(title, heading, kind.cast(LAST.getOrDefault(kind, defaults)));
    answer.ifPresent(chosen -> LAST.put(kind, chosen));
    return answer;
  }
}
