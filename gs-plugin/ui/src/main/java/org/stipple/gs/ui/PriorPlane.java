package org.stipple.gs.ui;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import javax.swing.UIManager;
import org.jspecify.annotations.Nullable;
import org.stipple.editor.api.Selecting;
import org.stipple.editor.api.Workspace;
import org.stipple.gs.bayes.Classes;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.bayes.PointClass;
import org.stipple.gs.bayes.Priors;
import org.stipple.scene.Item;
import org.stipple.scene.Picture;
import org.stipple.scene.select.Combine;
import org.stipple.scene.select.Regions;
import org.stipple.viewport.Images;
import org.stipple.viewport.Sketch;
import org.stipple.viewport.Tint;
import org.stipple.viewport.Viewport;

/**
 * A heat map of density and gradient, with the selection and the mixture's ellipses. Dragging over
 * it selects.
 */
final class PriorPlane extends JComponent {
  private static final int CELLS = 64;
  private static final int AXIS = 16;

  /** The ellipses are at this many standard deviations. */
  private static final double REACH = 2;

  /** What is drawn of an item. */
  record Content(Item item, Classifier classifier, BufferedImage heat) {
    static Content of(Item item) {
      Priors priors = Priors.of(item.points().table());
      int[] all = new int[CELLS * CELLS];
      int[] selected = new int[all.length];
      for (int row = 0; row < item.layer().count(); row++) {
        int cell =
            (CELLS - 1 - cell(priors.gradient().get(row))) * CELLS
                + cell(priors.density().get(row));
        all[cell]++;
        selected[cell] += item.selected().has(row) ? 1 : 0;
      }
      double most = Math.log1p(Arrays.stream(all).max().orElseThrow());
      int[] rgb =
          IntStream.range(0, all.length)
              .map(
                  cell ->
                      Picture.mix(
                          Picture.mix(
                              Viewport.BACKGROUND.getRGB(),
                              0xdfe6f5,
                              (float) Math.pow(Math.log1p(all[cell]) / most, 1.5)),
                          Tint.SELECTION,
                          selected[cell] == 0 ? 0 : 0.45f + 0.45f * selected[cell] / all[cell]))
              .toArray();
      return new Content(
          item,
          item.attachment(Classes.class)
              .map(Classes::classifier)
              .orElseGet(() -> Classifier.fit(priors)),
          Images.opaque(new Picture(CELLS, CELLS, rgb)));
    }

    private static int cell(double prior) {
      return Math.clamp((long) (prior * CELLS), 0, CELLS - 1);
    }
  }

  private @Nullable Content content;
  private @Nullable Point from;
  private Point to = new Point();

  PriorPlane() {
    setName("Priors");
    setToolTipText("Drag to select the points that have these priors. Shift adds, Ctrl removes.");
    setPreferredSize(new Dimension(0, 200));
    setMinimumSize(getPreferredSize());
    MouseAdapter mouse =
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            from = event.getPoint();
            to = from;
          }

          @Override
          public void mouseDragged(MouseEvent event) {
            to = event.getPoint();
            repaint();
          }

          @Override
          public void mouseReleased(MouseEvent event) {
            brush().ifPresent(box -> select(box, Selecting.mode(event)));
            from = null;
            repaint();
          }
        };
    addMouseListener(mouse);
    addMouseMotionListener(mouse);
  }

  void show(@Nullable Content next) {
    content = next;
    repaint();
  }

  @Override
  protected void paintComponent(Graphics plain) {
    Graphics2D graphics = Sketch.smooth(plain);
    Rectangle area = area();
    graphics.setColor(UIManager.getColor("Label.foreground"));
    paintAxis(graphics, "Density", area.x, area.width, getHeight() - 2);
    graphics.rotate(-Math.PI / 2);
    paintAxis(graphics, "Gradient", -area.height, area.height, AXIS - 4);
    graphics.rotate(Math.PI / 2);
    if (content != null) {
      graphics.drawImage(content.heat, area.x, area.y, area.width, area.height, null);
      graphics.clip(area);
      graphics.setStroke(new BasicStroke(1.8f));
      for (PointClass kind : PointClass.values()) {
        paintEllipse(graphics, kind, content.classifier);
      }
      graphics.setColor(Color.WHITE);
      brush().ifPresent(graphics::draw);
    }
  }

  private static void paintAxis(
      Graphics2D graphics, String name, int start, int length, int baseline) {
    graphics.drawString("0", start, baseline);
    graphics.drawString(
        name, start + (length - graphics.getFontMetrics().stringWidth(name)) / 2, baseline);
    graphics.drawString("1", start + length - graphics.getFontMetrics().stringWidth("1"), baseline);
  }

  /** The covariance's Cholesky factor takes a circle to it. */
  private void paintEllipse(Graphics2D graphics, PointClass kind, Classifier classifier) {
    var component = classifier.componentOf(kind);
    double a = Math.sqrt(component.xx() / component.nu());
    double b = component.xy() / component.nu() / a;
    AffineTransform map = toPixels();
    map.concatenate(
        new AffineTransform(
            a,
            b,
            0,
            Math.sqrt(component.yy() / component.nu() - b * b),
            component.x(),
            component.y()));
    Point2D centre = map.transform(new Point(), null);
    centre.setLocation(
        Math.clamp(centre.getX(), AXIS + 9, getWidth() - 9),
        Math.clamp(centre.getY(), 9, area().height - 9));
    graphics.setColor(new Color(kind.rgb()));
    graphics.draw(map.createTransformedShape(Sketch.circle(new Point(), REACH)));
    graphics.fill(Sketch.circle(centre, 8));
    graphics.setColor(Color.BLACK);
    graphics.drawString(
        kind.name(),
        (float) centre.getX() - graphics.getFontMetrics().stringWidth(kind.name()) / 2f,
        (float) centre.getY() + 4.5f);
  }

  private Rectangle area() {
    return new Rectangle(AXIS, 0, getWidth() - AXIS, getHeight() - AXIS);
  }

  private AffineTransform toPixels() {
    return new AffineTransform(area().width, 0, 0, -area().height, AXIS, area().height);
  }

  /** It is a little larger than the drag, so that one along an edge takes what lies on it. */
  private Optional<Rectangle> brush() {
    return Optional.ofNullable(from)
        .map(
            start -> {
              Rectangle box = new Rectangle(start);
              box.add(to);
              box.grow(2, 2);
              return box;
            });
  }

  private void select(Rectangle box, Combine how) {
    Rectangle area = area();
    if (content != null) {
      Workspace.get().activate(content.item);
      Selecting.select(
          how,
          placed -> {
            Priors priors = Priors.of(placed.item().points().table());
            return Regions.range(
                    priors.density(),
                    (box.getMinX() - AXIS) / area.width,
                    (box.getMaxX() - AXIS) / area.width)
                .and(
                    Regions.range(
                        priors.gradient(),
                        1 - box.getMaxY() / area.height,
                        1 - box.getMinY() / area.height));
          });
    }
  }
}
