package org.stipple.gs.training;

import java.awt.geom.Point2D;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a run has gone, as an attachment of its splats. Each curve's x is the step. */
public record Curves(
    List<Point2D> loss, List<Point2D> heldOutPsnr, List<Point2D> splats, String device) {
  public static final Curves NONE = new Curves(List.of(), List.of(), List.of(), "");

  /** A longer curve is thinned to half. */
  private static final int MOST = 2000;

  public Curves with(TrainingEvent event) {
    return switch (event) {
      case TrainingEvent.Started started ->
          new Curves(loss, heldOutPsnr, splats, Backends.label(started.device()));
      case TrainingEvent.Stepped now ->
          new Curves(
              with(loss, now.step(), now.loss()),
              now.heldOutPsnr().isPresent()
                  ? with(heldOutPsnr, now.step(), now.heldOutPsnr().getAsDouble())
                  : heldOutPsnr,
              with(splats, now.step(), now.splats()),
              device);
    };
  }

  /** After a device has failed, steps may be done again. */
  private static List<Point2D> with(List<Point2D> curve, int step, double value) {
    int stride = curve.size() < MOST ? 1 : 2;
    return Stream.concat(
            IntStream.range(0, curve.size())
                .filter(i -> i % stride == 0)
                .mapToObj(curve::get)
                .filter(point -> point.getX() < step),
            Stream.of(new Point2D.Double(step, value)))
        .toList();
  }
}
