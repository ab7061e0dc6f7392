package org.stipple.gs.ui;

import java.util.Locale;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.gs.bayes.BayesSettings;
import org.stipple.gs.bayes.Interpolation;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.Group;

/** Splats, Interpolate. */
@ActionID(category = "Splats", id = "org.stipple.gs.ui.InterpolateAction")
@ActionRegistration(displayName = "Interpolate", lazy = false)
@ActionReferences({
  @ActionReference(path = "Menu/Splats", position = 400),
  @ActionReference(path = "Toolbars/Work", position = 400)
})
public final class InterpolateAction extends CaptureAction {
  public InterpolateAction() {
    super("I&nterpolate", "Add points along the sparse edges.", true);
  }

  @Override
  void perform(Group group, Capture capture) {
    replacePoints(
        "Interpolate",
        group,
        progress -> Interpolation.apply(capture, BayesSettings.DEFAULT, progress),
        points ->
            String.format(
                Locale.ROOT,
                "Added %,d points along sparse edges.",
                points.count() - capture.points().count()));
  }
}
