package org.stipple.gs.ui;

import java.awt.BasicStroke;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GridLayout;
import java.awt.RenderingHints;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.SwingConstants;
import org.stipple.editor.api.Widgets;
import org.stipple.gs.bayes.PointClass;
import org.stipple.scene.Table;
import org.stipple.viewport.Sketch;
import org.stipple.viewport.Tint;

/** One row's posteriors, figures and crops. */
final class FindingsView extends JPanel {
  private static final int CROP = 88;

  FindingsView(Findings findings) {
    super(new BorderLayout());
    List<Component> parts = new ArrayList<>();
    Table table = findings.placed().item().points().table();
    if (table.has(PointClass.A.posteriorColumn())) {
      parts.add(
          Widgets.row(
              Arrays.stream(PointClass.values())
                  .map(kind -> posterior(kind, kind.posterior(table, findings.row())))
                  .toArray(Component[]::new)));
    }
    parts.add(
        Widgets.column(
            1,
            findings.figures().entrySet().stream()
                .map(
                    figure -> {
                      JLabel value = Widgets.label(figure.getValue());
                      value.setHorizontalAlignment(SwingConstants.RIGHT);
                      return Widgets.labelled(figure.getKey(), value);
                    })
                .toArray(Component[]::new)));
    JPanel crops = new JPanel(new GridLayout(0, 3, 4, 4));
    findings.sightings().forEach(sighting -> crops.add(crop(sighting)));
    parts.add(crops);
    add(Widgets.column(6, parts.toArray(Component[]::new)));
  }

  private static JComponent posterior(PointClass kind, double share) {
    JProgressBar bar = new JProgressBar(0, 1000);
    bar.setValue((int) Math.round(1000 * share));
    bar.setForeground(new Color(kind.rgb()));
    JPanel panel =
        Widgets.column(1, Widgets.label(String.format(Locale.ROOT, "%s  %.3f", kind, share)), bar);
    panel.setToolTipText("The mixture's posterior for " + kind.label() + ".");
    return panel;
  }

  private static JComponent crop(Findings.Sighting sighting) {
    JComponent picture =
        new JComponent() {
          @Override
          protected void paintComponent(Graphics plain) {
            Graphics2D graphics = Sketch.smooth(plain);
            int size = Math.max(getWidth(), getHeight());
            graphics.setRenderingHint(
                RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
            graphics.drawImage(
                sighting.crop(),
                (getWidth() - size) / 2,
                (getHeight() - size) / 2,
                size,
                size,
                null);
            graphics.setColor(sighting.hidden() ? Color.LIGHT_GRAY : new Color(Tint.SELECTION));
            graphics.setStroke(new BasicStroke(1.6f));
            graphics.draw(
                Sketch.circle(new Point2D.Double(getWidth() / 2.0, getHeight() / 2.0), 6));
          }
        };
    picture.setPreferredSize(new Dimension(0, CROP));
    picture.setMinimumSize(picture.getPreferredSize());
    JLabel name = Widgets.label((sighting.hidden() ? "hidden: " : "") + sighting.name());
    name.setFont(name.getFont().deriveFont(10f));
    JPanel panel = new JPanel(new BorderLayout());
    panel.setName("Crop");
    panel.setToolTipText(
        Widgets.tip(
            sighting.name() + (sighting.hidden() ? ": something lies in front of it" : "")));
    panel.add(picture);
    panel.add(name, BorderLayout.SOUTH);
    return panel;
  }
}
