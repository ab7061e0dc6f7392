package org.stipple.gs.ui;

import java.awt.AlphaComposite;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GridLayout;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import org.jspecify.annotations.Nullable;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.windows.TopComponent;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.gs.capture.View;
import org.stipple.viewport.Latest;
import org.stipple.viewport.Sketch;

/**
 * The strip of a capture's photos, each with its switch and its error. A click looks through one.
 */
@TopComponent.Description(
    preferredID = "PhotosWindow",
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "strip", openAtStartup = false, position = 60)
@ActionID(category = "Window", id = "org.stipple.PhotosWindow")
@ActionReference(path = "Menu/Window", position = 60)
@TopComponent.OpenActionRegistration(displayName = "P&hoto Strip", preferredID = "PhotosWindow")
public final class PhotosWindow extends WorkspaceWindow {
  private static final int THUMBNAIL = 256;

  private final JPanel strip = new JPanel(new GridLayout(1, 0, 6, 0));
  private final transient Latest loading = new Latest("stipple-thumbnails");
  private final transient Map<String, Cell> cells = new LinkedHashMap<>();
  private transient @Nullable Album album;

  public PhotosWindow() {
    super("Photos");
    JPanel left = new JPanel(new BorderLayout());
    left.setBorder(BorderFactory.createEmptyBorder(4, 6, 0, 6));
    left.add(strip, BorderLayout.WEST);
    JScrollPane pane =
        new JScrollPane(
            left, JScrollPane.VERTICAL_SCROLLBAR_NEVER, JScrollPane.HORIZONTAL_SCROLLBAR_AS_NEEDED);
    pane.setBorder(BorderFactory.createEmptyBorder());
    pane.getHorizontalScrollBar().setUnitIncrement(32);
    add(pane);
  }

  @Override
  protected void refresh() {
    Album next = Album.of(workspace).orElse(null);
    if (next == null || album == null || next.cameras().id() != album.cameras().id()) {
      rebuild(next == null ? List.of() : next.views().list());
    }
    album = next;
    if (next != null) {
      cells.values().forEach(cell -> cell.show(next));
    }
  }

  private void rebuild(List<View> views) {
    cells.clear();
    strip.removeAll();
    views.forEach(view -> cells.put(view.name(), (Cell) strip.add(new Cell(view))));
    if (views.isEmpty()) {
      strip.add(Widgets.label("Import a capture to see its photos here."));
    }
    strip.revalidate();
    strip.repaint();
    load(List.copyOf(cells.values()));
  }

  /** One after another, so that a newer capture need not wait for all of an older one's. */
  private void load(List<Cell> waiting) {
    if (!waiting.isEmpty()) {
      Cell cell = waiting.getFirst();
      loading.run(
          () -> PhotoCache.image(cell.view, THUMBNAIL),
          image -> {
            cell.image = image.orElse(null);
            cell.repaint();
            if (cells.containsValue(cell)) {
              load(waiting.subList(1, waiting.size()));
            }
          });
    }
  }

  private final class Cell extends JPanel {
    private final transient View view;
    private final JCheckBox used = new JCheckBox();
    private transient @Nullable BufferedImage image;
    private String error = "";

    Cell(View view) {
      super(new BorderLayout());
      this.view = view;
      JButton picture =
          new JButton() {
            @Override
            protected void paintComponent(Graphics plain) {
              paintPicture(Sketch.smooth(plain), getSize());
            }
          };
      picture.setName("Look through " + view.name());
      picture.setBorder(null);
      picture.setToolTipText("Look through " + view.name() + ".");
      picture.addActionListener(
          _ -> Optional.ofNullable(album).ifPresent(now -> new PhotoBar(now, view).open()));
      used.putClientProperty("html.disable", true);
      used.setText(view.name());
      used.setToolTipText("Train on this photo. One that is switched off is only scored.");
      used.addActionListener(
          _ ->
              Optional.ofNullable(album)
                  .ifPresent(now -> now.setUsed(view.name(), used.isSelected())));
      Stream.of(picture, used).forEach(part -> part.setFocusable(false));
      add(picture);
      add(used, BorderLayout.SOUTH);
      setPreferredSize(new Dimension(104, 0));
    }

    void show(Album now) {
      used.setSelected(!now.off().contains(view.name()));
      used.setEnabled(now.canSwitch(view.name()));
      error =
          now.run()
              .flatMap(run -> run.psnr(view.name()))
              .map(psnr -> String.format(Locale.ROOT, "%.1f dB", psnr))
              .orElse("");
      repaint();
    }

    private void paintPicture(Graphics2D graphics, Dimension size) {
      if (image != null) {
        double scale =
            Math.min(size.getWidth() / image.getWidth(), size.getHeight() / image.getHeight());
        graphics.setRenderingHint(
            RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BICUBIC);
        graphics.setComposite(AlphaComposite.SrcOver.derive(used.isSelected() ? 1 : 0.35f));
        graphics.drawImage(image, AffineTransform.getScaleInstance(scale, scale), null);
        graphics.setComposite(AlphaComposite.SrcOver);
      }
      if (!error.isEmpty()) {
        graphics.setFont(graphics.getFont().deriveFont(10f));
        new Sketch(graphics, Viewer.viewport().eye()).label(5, 12, error);
      }
    }
  }
}
