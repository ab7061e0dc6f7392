package org.stipple.gs.ui;

import java.util.Locale;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.gs.bayes.BayesSettings;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.Group;

/** Splats, Classify. */
@ActionID(category = "Splats", id = "org.stipple.gs.ui.ClassifyAction")
@ActionRegistration(displayName = "Classify", lazy = false)
@ActionReferences({
  @ActionReference(path = "Menu/Splats", position = 200, separatorBefore = 150),
  @ActionReference(path = "Toolbars/Work", position = 200)
})
public final class ClassifyAction extends CaptureAction {
  public ClassifyAction() {
    super(
        "&Classify",
        "Sort the points into reliable detail, flat surface, sparse edges and outliers.",
        false);
  }

  @Override
  void perform(Group group, Capture capture) {
    replacePoints(
        "Classify",
        group,
        progress -> Classifier.classify(capture, BayesSettings.DEFAULT, progress),
        points -> String.format(Locale.ROOT, "Classified %,d points.", points.count()));
  }
}
