package org.stipple.gs.ui;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.openide.DialogDescriptor;
import org.openide.DialogDisplayer;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.SettingsSheet;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.training.Backends;
import org.stipple.gs.training.Recipe;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.kernels.api.Device;
import org.stipple.scene.Settings;

/** Asks for a recipe, its settings and a device. */
final class TrainDialog {
  record Answer(TrainingSettings settings, Device device) {}

  private static final String TRAIN = "Train";

  /** What the user last trained with. */
  private static Recipe lastRecipe = Recipe.DEFAULT;

  private static String lastDevice = "";
  private static int lastViews = 1;
  private static TrainingSettings lastSettings = lastRecipe.settings(lastViews);

  private TrainDialog() {}

  static Optional<Answer> ask(Capture capture, int leftOut, Backends.Survey survey) {
    int views = capture.views().count() - leftOut;
    boolean classified = Classifier.isClassified(capture.points());
    SettingsSheet<TrainingSettings> sheet = new SettingsSheet<>(remembered(views));
    JComboBox<Recipe> recipes = new JComboBox<>(Recipe.values());
    recipes.setSelectedItem(lastRecipe);
    recipes.addActionListener(
        _ -> sheet.set(recipes.getItemAt(recipes.getSelectedIndex()).settings(views)));
    JLabel label = new JLabel("Recipe");
    label.setLabelFor(recipes);

    JPanel top = new JPanel(new BorderLayout(8, 8));
    top.add(
        new JLabel(
            String.format(
                Locale.ROOT,
                "%d photos%s and %,d points%s.",
                views,
                leftOut == 0 ? "" : " of " + capture.views().count(),
                capture.points().count(),
                classified ? ", which keep their classes" : "")),
        BorderLayout.NORTH);
    top.add(label, BorderLayout.WEST);
    top.add(recipes);
    JPanel panel = new JPanel(new BorderLayout(8, 8));
    panel.setBorder(BorderFactory.createEmptyBorder(12, 12, 0, 12));
    panel.setPreferredSize(new Dimension(520, 560));
    panel.add(top, BorderLayout.NORTH);
    panel.add(sheet.component());
    JComboBox<String> devices = devices(survey);
    panel.add(deviceRow(devices, survey), BorderLayout.SOUTH);

    Object[] options = {TRAIN, DialogDescriptor.CANCEL_OPTION};
    Object answer =
        DialogDisplayer.getDefault()
            .notify(
                new DialogDescriptor(
                    panel,
                    TRAIN,
                    true,
                    options,
                    TRAIN,
                    DialogDescriptor.DEFAULT_ALIGN,
                    null,
                    null));
    if (!TRAIN.equals(answer)) {
      return Optional.empty();
    }
    lastRecipe = recipes.getItemAt(recipes.getSelectedIndex());
    lastViews = views;
    lastSettings = sheet.get();
    lastDevice = devices.getItemAt(devices.getSelectedIndex());
    return Optional.of(new Answer(lastSettings, survey.devices().get(devices.getSelectedIndex())));
  }

  /** GPUs are numbered where two could have the same name. */
  private static JComboBox<String> devices(Backends.Survey survey) {
    JComboBox<String> devices = new JComboBox<>();
    for (Device device : survey.devices()) {
      devices.addItem(
          (survey.devices().size() > 2 ? (devices.getItemCount() + 1) + ". " : "")
              + Backends.label(device));
    }
    devices.setSelectedItem(lastDevice);
    return devices;
  }

  private static JPanel deviceRow(JComboBox<String> devices, Backends.Survey survey) {
    JLabel label = new JLabel("Device");
    label.setLabelFor(devices);
    JPanel row = new JPanel(new BorderLayout(8, 8));
    row.add(label, BorderLayout.WEST);
    row.add(devices);
    survey.whyNoGpu().ifPresent(why -> row.add(Messages.body(why), BorderLayout.SOUTH));
    return row;
  }

  /** The last recipe for this many photos, with what the user changed in it. */
  private static TrainingSettings remembered(int views) {
    List<Settings.Field> unchanged = Settings.fields(lastRecipe.settings(lastViews));
    TrainingSettings settings = lastRecipe.settings(views);
    for (Settings.Field field : Settings.fields(lastSettings)) {
      settings =
          unchanged.contains(field)
              ? settings
              : Settings.with(settings, field.name(), field.value());
    }
    return settings;
  }
}
