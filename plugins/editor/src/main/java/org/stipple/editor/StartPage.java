package org.stipple.editor;

import java.awt.Component;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.GridBagLayout;
import java.awt.GridLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.SwingConstants;
import org.stipple.editor.api.Opener;
import org.stipple.editor.api.RecentFiles;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.formats.Formats;

/** What an empty editor shows: ways to begin, and the recent files. */
final class StartPage extends JPanel {
  private final JPanel recent = new JPanel(new GridLayout(0, 1));
  private List<Path> listed = List.of();

  StartPage() {
    super(new GridBagLayout());
    JLabel title = Widgets.label("Stipple");
    title.setFont(title.getFont().deriveFont(Font.BOLD, 30f));
    JPanel buttons =
        Widgets.row(
            Widgets.actions("Start").stream()
                .map(action -> ((WorkspaceAction) Objects.requireNonNull(action)).button())
                .toArray(Component[]::new));
    buttons.setPreferredSize(new Dimension(Math.max(460, buttons.getPreferredSize().width), 40));
    add(
        Widgets.column(
            14,
            title,
            Widgets.label("Open a file or a folder, or drop one on this window."),
            buttons,
            recent));
  }

  void refresh() {
    if (!RecentFiles.list().equals(listed)) {
      listed = RecentFiles.list();
      recent.removeAll();
      recent.add(Widgets.label("Recent"));
      listed.forEach(path -> recent.add(link(path)));
      revalidate();
    }
  }

  private static JButton link(Path path) {
    JButton link = new JButton();
    link.putClientProperty("html.disable", true);
    link.putClientProperty("JButton.buttonType", "borderless");
    link.setText(Formats.nameOf(path) + "   in " + path.getParent());
    link.setToolTipText(path.toString());
    link.setHorizontalAlignment(SwingConstants.LEFT);
    link.setPreferredSize(new Dimension(460, link.getPreferredSize().height));
    link.addActionListener(_ -> Opener.open("Open", List.of(path)));
    return link;
  }
}
