package org.stipple.editor;

import java.awt.BorderLayout;
import java.awt.CardLayout;
import java.awt.Dimension;
import java.awt.Frame;
import java.util.prefs.Preferences;
import javax.swing.Action;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JToolBar;
import javax.swing.KeyStroke;
import javax.swing.SwingConstants;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.util.NbPreferences;
import org.openide.windows.TopComponent;
import org.openide.windows.WindowManager;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Options;
import org.stipple.editor.api.Selecting;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.editor.tools.Tools;
import org.stipple.scene.select.Combine;
import org.stipple.viewport.Viewport;

/** The main window: the viewport with its tools, or the start page while the scene is empty. */
@TopComponent.Description(
    preferredID = "ViewportWindow",
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "editor", openAtStartup = true, position = 10)
@ActionID(category = "Window", id = "org.stipple.ViewportWindow")
@ActionReference(path = "Menu/Window", position = 10)
@TopComponent.OpenActionRegistration(displayName = "&Viewport", preferredID = "ViewportWindow")
public final class ViewportWindow extends WorkspaceWindow {
  private static final int ROOMY_WIDTH = 1500;

  private final transient Viewport viewport = Viewer.viewport();
  private final JPanel top = new JPanel(new BorderLayout());
  private final JToolBar modes = new JToolBar();
  private final StartPage start = new StartPage();
  private final CardLayout cards = new CardLayout();

  public ViewportWindow() {
    super("Viewport");
    putClientProperty(PROP_CLOSING_DISABLED, true);
    setLayout(cards);
    JPanel stage = new JPanel(new BorderLayout());
    stage.add(top, BorderLayout.NORTH);
    stage.add(tools(), BorderLayout.WEST);
    stage.add(viewport);
    add(start, "start");
    add(stage, "stage");
    fillModes();
    viewport.addOverlay(new MeshOutline());
    workspace.addResetListener(Tools::putDown);
    viewport.registerKeyboardAction(
        _ -> escape(), KeyStroke.getKeyStroke("ESCAPE"), WHEN_IN_FOCUSED_WINDOW);
    setTransferHandler(new FileDrop());
    Options.set(Options.current());
    Tools.putDown();
  }

  /** Undo follows the active window, so one must be active from the start. */
  @Override
  protected void componentOpened() {
    WindowManager.getDefault()
        .invokeWhenUIReady(
            () -> {
              requestActive();
              getRootPane().setTransferHandler(new FileDrop());
              fillASmallScreen();
            });
  }

  @Override
  protected void componentActivated() {
    viewport.requestFocusInWindow();
  }

  @Override
  protected void componentClosed() {
    viewport.release();
  }

  @Override
  protected void refresh() {
    boolean empty = workspace.shown().groups().isEmpty();
    if (empty) {
      start.refresh();
      workspace.job().ifPresent(_ -> viewport.prepare());
    }
    if (empty != start.isVisible()) {
      cards.show(this, empty ? "start" : "stage");
      viewport.requestFocusInWindow();
    }
    JComponent strip = Bar.shown().orElse(modes);
    if (!top.isAncestorOf(strip)) {
      top.removeAll();
      top.add(strip);
      top.revalidate();
      top.repaint();
    }
    viewport.show(
        workspace.shown(),
        workspace.job().isEmpty() && !workspace.shown().equals(workspace.scene()));
  }

  /** Only on the first start, so that the user's own choice stays. */
  private static void fillASmallScreen() {
    Frame window = WindowManager.getDefault().getMainWindow();
    Preferences preferences = NbPreferences.forModule(ViewportWindow.class);
    if (!preferences.getBoolean("started", false) && window.getWidth() < ROOMY_WIDTH) {
      window.setExtendedState(Frame.MAXIMIZED_BOTH);
    }
    preferences.putBoolean("started", true);
  }

  private static void escape() {
    if (Bar.shown().isPresent()) {
      Bar.cancel();
    } else {
      Tools.putDown();
    }
  }

  private static JToolBar tools() {
    JToolBar tools = new JToolBar(SwingConstants.VERTICAL);
    for (Action action : Widgets.actions("Tools")) {
      if (action instanceof WorkspaceAction tool) {
        tools.add(tool.getToolbarPresenter());
      } else {
        tools.addSeparator();
      }
    }
    return tools;
  }

  /** As high as a bar, so that the picture stays still when one opens. */
  private void fillModes() {
    modes.setPreferredSize(new Dimension(0, new JButton("Apply").getPreferredSize().height + 6));
    modes.add(Widgets.label("  Selection:  "));
    for (Combine mode : Combine.values()) {
      modes.add(
          new WorkspaceAction(
                  mode.toString(),
                  "How a tool changes the selection. Shift adds, Ctrl removes, and both intersect.",
                  Needs.NOTHING,
                  _ -> Selecting.setMode(mode))
              .checked(() -> Selecting.mode() == mode)
              .getToolbarPresenter());
    }
    modes.addSeparator();
    for (boolean through : new boolean[] {false, true}) {
      modes.add(
          new WorkspaceAction(
                  through ? "Right through" : "Visible surface",
                  through
                      ? "Shapes on the screen select at every depth."
                      : "Shapes on the screen select only what you see.",
                  Needs.NOTHING,
                  _ -> Selecting.setThrough(through))
              .checked(() -> Selecting.isThrough() == through)
              .getToolbarPresenter());
    }
  }
}
