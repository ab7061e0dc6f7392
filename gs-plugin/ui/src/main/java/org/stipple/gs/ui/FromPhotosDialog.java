package org.stipple.gs.ui;

import java.awt.Dimension;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JPanel;
import javax.swing.JSpinner;
import javax.swing.JTextArea;
import javax.swing.SpinnerNumberModel;
import org.stipple.editor.api.Dialogs;
import org.stipple.editor.api.Widgets;
import org.stipple.formats.Formats;
import org.stipple.formats.OutputFile;
import org.stipple.formats.OutputFolder;
import org.stipple.gs.reconstruct.Installation;
import org.stipple.gs.reconstruct.Reconstruction;
import org.stipple.gs.reconstruct.Source;
import org.stipple.gs.reconstruct.Toolbox;
import org.stipple.scene.StippleException;

/** Asks for a tool and a folder, and warns before a network is given too many photos. */
final class FromPhotosDialog {
  record Answer(Reconstruction work, boolean train) {}

  private final Source source;
  private final Toolbox toolbox;
  private final JComboBox<Installation> tools;
  private final SpinnerNumberModel frames =
      new SpinnerNumberModel(Reconstruction.FRAMES, 2, Reconstruction.MOST_FRAMES, 1);
  private final PathField folder =
      new PathField("Capture", JFileChooser.DIRECTORIES_ONLY, () -> {});
  private final JCheckBox train = new JCheckBox("Then classify the points and train", true);
  private final JTextArea caution = Widgets.paragraph("");

  FromPhotosDialog(Source source, Toolbox toolbox, List<Installation> found) {
    this.source = source;
    this.toolbox = toolbox;
    tools = Widgets.choice(found, one -> one.tool().title());
    folder.setText(unusedFolder().toString());
  }

  /** It comes again until the folder is one that can be written. */
  Optional<Answer> ask() {
    tools.addActionListener(_ -> warn());
    frames.addChangeListener(_ -> warn());
    warn();
    caution.setRows(3);
    int rows = source.isVideo() ? 3 : 2;
    JPanel content =
        Widgets.column(
            8,
            Widgets.label(
                source.isVideo()
                    ? "The video " + Formats.nameOf(source.files().getFirst())
                    : source.files().size() + " photos. They are copied, and stay as they are."),
            Widgets.form(
                List.of("Tool", "Capture", "Frames").subList(0, rows),
                List.<JComponent>of(tools, folder.component(), new JSpinner(frames))
                    .subList(0, rows)),
            train,
            caution);
    content.setPreferredSize(new Dimension(560, 130 + 32 * rows));
    while (Dialogs.accept(FromPhotos.NAME, "Start", content)) {
      try {
        Path output = Path.of(folder.text()).toAbsolutePath();
        OutputFolder.check(output);
        return Optional.of(
            new Answer(
                new Reconstruction(source, tool(), frames.getNumber().intValue(), output),
                train.isSelected()));
      } catch (StippleException | InvalidPathException e) {
        caution.setText(e.getMessage());
      }
    }
    return Optional.empty();
  }

  private Installation tool() {
    return tools.getItemAt(tools.getSelectedIndex());
  }

  private void warn() {
    caution.setText(
        toolbox.caution(tool().tool(), source.count(frames.getNumber().intValue())).orElse(""));
  }

  /** Beside the video or the photos' folder, or else in the user's home. */
  private Path unusedFolder() {
    Path first = source.files().getFirst().toAbsolutePath().normalize();
    Path named = source.isVideo() ? first : Objects.requireNonNull(first.getParent());
    Path parent =
        Optional.ofNullable(named.getParent())
            .filter(Files::isWritable)
            .orElseGet(() -> Path.of(System.getProperty("user.home")));
    String stem =
        (source.isVideo() ? Source.stem(named) : Formats.nameOf(named).replaceAll("[/\\\\:]", ""))
            + "-capture";
    return OutputFile.unused(parent, stem, "");
  }
}
