package org.stipple.gs.ui;

import java.util.Locale;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.gs.bayes.BayesSettings;
import org.stipple.gs.bayes.Trim;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.Group;

/** Splats, Trim. */
@ActionID(category = "Splats", id = "org.stipple.gs.ui.TrimAction")
@ActionRegistration(displayName = "Trim", lazy = false)
@ActionReferences({
  @ActionReference(path = "Menu/Splats", position = 300),
  @ActionReference(path = "Toolbars/Work", position = 300)
})
public final class TrimAction extends CaptureAction {
  public TrimAction() {
    super("T&rim", "Drop the outliers, except where nothing else covers a photo.", true);
  }

  @Override
  void perform(Group group, Capture capture) {
    replacePoints(
        "Trim",
        group,
        progress -> Trim.apply(capture, BayesSettings.DEFAULT, progress),
        points ->
            String.format(
                Locale.ROOT, "Trimmed %,d outliers.", capture.points().count() - points.count()));
  }
}
