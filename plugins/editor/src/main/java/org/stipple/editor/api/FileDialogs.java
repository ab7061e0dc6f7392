package org.stipple.editor.api;

import java.awt.Dimension;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.prefs.Preferences;
import javax.swing.JFileChooser;
import org.openide.util.NbPreferences;
import org.openide.windows.WindowManager;
import org.stipple.formats.Formats;

/** Asks for files, starting where the user last was. */
public final class FileDialogs {
  private static final String FOLDER = "folder";

  private FileDialogs() {}

  /** {@code mode} is one of {@link JFileChooser}'s selection modes. */
  public static Optional<Path> open(String title, String button, int mode) {
    JFileChooser chooser = chooser(title);
    chooser.setFileSelectionMode(mode);
    chooser.setApproveButtonText(button);
    return chosen(chooser, chooser.showOpenDialog(WindowManager.getDefault().getMainWindow()));
  }

  /** Any files and folders; none if the user cancels. */
  public static List<Path> openSeveral(String title, String button) {
    JFileChooser chooser = chooser(title);
    chooser.setFileSelectionMode(JFileChooser.FILES_AND_DIRECTORIES);
    chooser.setMultiSelectionEnabled(true);
    return chosen(chooser, chooser.showDialog(WindowManager.getDefault().getMainWindow(), button))
        .map(_ -> Arrays.stream(chooser.getSelectedFiles()).map(File::toPath).toList())
        .orElse(List.of());
  }

  /** Adds the first extension to a name that has none, and asks before a file is replaced. */
  public static Optional<Path> save(String title, String stem, List<String> extensions) {
    return save(
        title,
        stem + "." + extensions.getFirst(),
        file ->
            Formats.nameOf(file).contains(".")
                ? file
                : file.resolveSibling(Formats.nameOf(file) + "." + extensions.getFirst()));
  }

  /** Adds the extension to any name that does not end in it. */
  public static Optional<Path> saveAs(String title, String stem, String extension) {
    return save(
        title,
        stem + "." + extension,
        file ->
            Formats.nameOf(file).toLowerCase(Locale.ROOT).endsWith("." + extension)
                ? file
                : file.resolveSibling(Formats.nameOf(file) + "." + extension));
  }

  /** Takes the name as it is typed, and asks before a file is replaced. */
  public static Optional<Path> save(String title, String name) {
    return save(title, name, UnaryOperator.identity());
  }

  private static Optional<Path> save(String title, String name, UnaryOperator<Path> completed) {
    JFileChooser chooser = chooser(title);
    chooser.setSelectedFile(
        new File(chooser.getCurrentDirectory(), name.replaceAll("[/\\\\\\p{Cc}]", "_")));
    return chosen(chooser, chooser.showSaveDialog(WindowManager.getDefault().getMainWindow()))
        .map(completed)
        .filter(
            file ->
                !Files.exists(file)
                    || Messages.confirm(title, file + " exists already.", "Replace"));
  }

  private static JFileChooser chooser(String title) {
    JFileChooser chooser =
        new JFileChooser(preferences().get(FOLDER, System.getProperty("user.dir")));
    chooser.setDialogTitle(title);
    chooser.setPreferredSize(new Dimension(680, 440));
    return chooser;
  }

  private static Optional<Path> chosen(JFileChooser chooser, int answer) {
    if (answer != JFileChooser.APPROVE_OPTION) {
      return Optional.empty();
    }
    preferences().put(FOLDER, chooser.getCurrentDirectory().getPath());
    return Optional.of(chooser.getSelectedFile().toPath());
  }

  private static Preferences preferences() {
    return NbPreferences.forModule(FileDialogs.class);
  }
}
