package org.stipple.gs.ui;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import org.stipple.editor.api.Dialogs;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.SettingsSheet;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.Workspace;
import org.stipple.gs.bayes.Classes;
import org.stipple.gs.training.Backends;
import org.stipple.gs.training.Recipe;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.kernels.api.Device;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Scene;
import org.stipple.scene.Settings;

/** Asks for a recipe, its settings, the points to start from and a device. */
final class TrainDialog {
  record Answer(TrainingSettings settings, Item points, Device device) {}

  /** What the user last trained with. */
  private static Recipe lastRecipe = Recipe.DEFAULT;

  private static String lastDevice = "";
  private static int lastViews = 1;
  private static TrainingSettings lastSettings = lastRecipe.settings(lastViews);

  private TrainDialog() {}

  /** The clouds that a capture could start from, its own first. */
  static List<Item> clouds(Scene scene, Album album) {
    return scene
        .items()
        .filter(item -> item.layer() instanceof PointCloud && item.layer().count() > 0)
        .sorted(Comparator.comparing(item -> !scene.movesWith(item, album.cameras())))
        .toList();
  }

  static Optional<Answer> ask(Album album, Backends.Survey survey) {
    Workspace workspace = Workspace.get();
    int views = album.views().count() - album.off().size();
    JComboBox<Item> points =
        Widgets.choice(
            clouds(workspace.scene(), album),
            item ->
                workspace.scene().fullName(item)
                    + ", "
                    + item.layer().counted()
                    + (Subject.hasClasses(item) ? ", classified" : ""));
    points.setToolTipText(
        "Any cloud that is aligned with the cameras will do. Classified points keep their classes.");
    UnaryOperator<TrainingSettings> withTau =
        settings ->
            points
                .getItemAt(points.getSelectedIndex())
                .attachment(Classes.class)
                .map(classes -> Settings.with(settings, "tau", classes.tau()))
                .orElse(settings);
    SettingsSheet<TrainingSettings> sheet = new SettingsSheet<>(withTau.apply(remembered(views)));
    JComboBox<Recipe> recipes = Widgets.choice(List.of(Recipe.values()), Recipe::toString);
    recipes.setSelectedItem(lastRecipe);
    recipes.addActionListener(
        _ ->
            sheet.set(
                withTau.apply(recipes.getItemAt(recipes.getSelectedIndex()).settings(views))));
    points.addActionListener(_ -> sheet.set(withTau.apply(sheet.get())));
    // GPUs are numbered where two could have the same name.
    JComboBox<Device> devices =
        Widgets.choice(
            survey.devices(),
            device ->
                (survey.devices().size() > 2 ? (survey.devices().indexOf(device) + 1) + ". " : "")
                    + Backends.label(device));
    devices.setSelectedItem(device(survey));
    JPanel panel = new JPanel(new BorderLayout(8, 2));
    panel.setPreferredSize(new Dimension(520, 560));
    panel.add(
        Widgets.column(
            6,
            Widgets.label(
                views
                    + " photos"
                    + (album.off().isEmpty()
                        ? "."
                        : " of " + album.views().count() + "; the others are only scored.")),
            Widgets.form(List.of("Points", "Device", "Recipe"), List.of(points, devices, recipes))),
        BorderLayout.NORTH);
    panel.add(sheet.component());
    survey.whyNoGpu().ifPresent(why -> panel.add(Messages.body(why), BorderLayout.SOUTH));
    if (!Dialogs.accept("Train", "Train", panel)) {
      return Optional.empty();
    }
    Device device = devices.getItemAt(devices.getSelectedIndex());
    lastRecipe = recipes.getItemAt(recipes.getSelectedIndex());
    lastViews = views;
    lastSettings = sheet.get();
    lastDevice = survey.devices().indexOf(device) + Backends.label(device);
    return Optional.of(
        new Answer(lastSettings, points.getItemAt(points.getSelectedIndex()), device));
  }

  /** The one that was last chosen if it is still there, and otherwise the fastest. */
  static Device device(Backends.Survey survey) {
    return survey.devices().stream()
        .filter(
            device -> lastDevice.equals(survey.devices().indexOf(device) + Backends.label(device)))
        .findFirst()
        .orElseGet(survey::best);
  }

  /** The last recipe for this many photos, with what the user changed in it. */
  static TrainingSettings remembered(int views) {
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
