package org.stipple.editor.actions;

import java.awt.event.ActionEvent;
import java.nio.file.Path;
import java.util.List;
import javax.swing.AbstractAction;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import org.openide.util.actions.Presenter;
import org.stipple.editor.api.Opener;
import org.stipple.editor.api.RecentFiles;
import org.stipple.editor.api.Workspace;

/** File, Open Recent. */
final class RecentMenu extends AbstractAction implements Presenter.Menu {
  RecentMenu() {
    super("Open Recent");
  }

  @Override
  public void actionPerformed(ActionEvent event) {
    RecentFiles.list().stream().findFirst().ifPresent(RecentMenu::open);
  }

  @Override
  public JMenuItem getMenuPresenter() {
    JMenu menu = new JMenu("Open Recent");
    Runnable fill =
        () -> {
          List<String> names = RecentFiles.list().stream().map(Path::toString).toList();
          menu.setEnabled(!names.isEmpty());
          menu.setToolTipText(names.isEmpty() ? "Nothing has been opened yet." : null);
          if (!names.equals(menu.getClientProperty(RecentMenu.class))) {
            menu.putClientProperty(RecentMenu.class, names);
            menu.removeAll();
            // A whole path never starts like markup.
            names.forEach(name -> menu.add(name).addActionListener(_ -> open(Path.of(name))));
          }
        };
    fill.run();
    Workspace.get().addListener(fill);
    return menu;
  }

  private static void open(Path path) {
    Opener.open("Open", List.of(path));
  }
}
