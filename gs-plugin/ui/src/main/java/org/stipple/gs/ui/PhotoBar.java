package org.stipple.gs.ui;

import java.awt.AlphaComposite;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import javax.swing.JComboBox;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.Workspace;
import org.stipple.gs.capture.View;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Camera;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Orbit;
import org.stipple.viewport.Overlay;
import org.stipple.viewport.Sketch;

/**
 * Looks through a photo's camera, and compares the scene with the photo until the camera next
 * moves.
 */
final class PhotoBar implements Overlay {
  private static final String WIPE = "Wipe";
  private static final String POINTS = "Points over photo";

  private final Bar bar = new Bar().lasting();
  private final Album album;
  private final View view;
  private final JComboBox<String> mode = Widgets.choice(List.of(WIPE, POINTS), name -> name);
  private double share = 0.5;
  private @Nullable BufferedImage photo;
  private @Nullable Camera camera;

  PhotoBar(Album album, View view) {
    this.album = album;
    this.view = view;
  }

  void open() {
    mode.setFocusable(false);
    mode.setSelectedItem(
        Workspace.get()
                .scene()
                .items()
                .anyMatch(item -> item.visible() && item.layer() instanceof SplatLayer)
            ? WIPE
            : POINTS);
    mode.addActionListener(_ -> look());
    bar.say(
        "Through "
            + view.name()
            + album
                .run()
                .flatMap(run -> run.psnr(view.name()))
                .map(psnr -> String.format(Locale.ROOT, ", %.1f dB", psnr))
                .orElse(""));
    bar.add(mode);
    bar.add(
        Widgets.labelled(
            "Photo",
            Widgets.slider(
                "Photo",
                0,
                1,
                share,
                value -> {
                  share = value;
                  Viewer.viewport().repaint();
                })));
    bar.onClose(() -> Viewer.viewport().removeOverlay(this)).open("Close");
    Viewer.viewport().addOverlay(this);
    look();
    bar.update(
        () -> PhotoCache.image(view, PhotoCache.LARGE),
        image -> {
          photo = image.orElse(null);
          Viewer.viewport().repaint();
        });
  }

  @Override
  public void paintUnder(Graphics2D graphics, Eye eye) {
    if (!isWipe()) {
      draw(graphics, eye);
    }
  }

  @Override
  public void paint(Graphics2D graphics, Eye eye) {
    if (!isLooking()) {
      SwingUtilities.invokeLater(
          () -> {
            if (bar.isOpen()) {
              Bar.closeAny();
            }
          });
      return;
    }
    Rectangle2D frame = frame(eye);
    double edge = frame.getMaxX() - share * frame.getWidth();
    Graphics2D own = (Graphics2D) graphics.create();
    if (isWipe()) {
      own.clip(
          new Rectangle2D.Double(edge, frame.getY(), frame.getMaxX() - edge, frame.getHeight()));
    } else {
      own.setComposite(AlphaComposite.SrcOver.derive((float) share));
    }
    draw(own, eye);
    own.dispose();
    Sketch sketch = new Sketch(graphics, eye);
    sketch.stroke(frame, Color.GRAY);
    if (isWipe()) {
      sketch.stroke(new Line2D.Double(edge, frame.getMinY(), edge, frame.getMaxY()), Color.WHITE);
      sketch.label(frame.getMinX() + 12, frame.getMaxY() - 12, "Render");
      sketch.label(frame.getMaxX() - 48, frame.getMaxY() - 12, "Photo");
    }
  }

  private boolean isWipe() {
    return WIPE.equals(mode.getSelectedItem());
  }

  private boolean isLooking() {
    return Objects.equals(camera, Viewer.viewport().orbit().through());
  }

  /**
   * Splats are compared from the camera that training refined, and points from the capture's own.
   */
  private void look() {
    Workspace workspace = Workspace.get();
    boolean wipe = isWipe();
    Optional<Item> points = album.group().first(PointCloud.class);
    bar.keepDraft(
        scene ->
            scene.map(
                item ->
                    item.layer() instanceof CameraLayer
                        ? item.withVisible(false)
                        : wipe
                            ? item
                            : item.withVisible(
                                item.layer() instanceof PointCloud
                                    && (item.visible()
                                        || points
                                            .filter(own -> own.id() == item.id())
                                            .isPresent()))));
    Camera next = album.camera(view, wipe);
    Orbit orbit = Viewer.viewport().orbit();
    double depth = Framing.depthFrom(next, Framing.subject(workspace.shown().visible()));
    camera = next;
    Viewer.viewport().setOrbit(orbit.through(next, depth > 0 ? depth : orbit.distance()));
  }

  private Rectangle2D frame(Eye eye) {
    Camera own = Objects.requireNonNull(camera);
    double scale = eye.camera().fx() / own.fx();
    return new Rectangle2D.Double(
        eye.camera().cx() - scale * own.cx(),
        eye.camera().cy() - scale * own.cy(),
        scale * own.width(),
        scale * own.height());
  }

  private void draw(Graphics2D graphics, Eye eye) {
    if (photo != null && isLooking()) {
      Rectangle2D frame = frame(eye);
      graphics.setRenderingHint(
          RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
      graphics.drawImage(
          photo,
          new AffineTransform(
              frame.getWidth() / photo.getWidth(),
              0,
              0,
              frame.getHeight() / photo.getHeight(),
              frame.getX(),
              frame.getY()),
          null);
    }
  }
}
