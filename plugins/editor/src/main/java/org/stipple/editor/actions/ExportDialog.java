package org.stipple.editor.actions;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import org.openide.util.RequestProcessor;
import org.stipple.editor.api.Dialogs;
import org.stipple.editor.api.SettingsSheet;
import org.stipple.editor.api.Widgets;
import org.stipple.formats.Export;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.Note;
import org.stipple.formats.Reducer;
import org.stipple.formats.Writers;
import org.stipple.scene.Layer;
import org.stipple.scene.Progress;
import org.stipple.scene.Settings;
import org.stipple.scene.StippleException;

/** Asks for a format and its settings, and meanwhile tries them, to tell what they will give. */
final class ExportDialog {
  record Answer(LayerWriter writer, Export.Options options) {}

  private static final RequestProcessor TRIALS = new RequestProcessor("stipple-trial");
  private static final int DELAY_MILLIS = 300;

  /** A trial writes a whole file, so for more rows than this it waits to be asked for. */
  private static final int MANY = 3_000_000;

  /** The extension that was last chosen for each kind of layer. */
  private static final Map<String, String> LAST = new HashMap<>();

  private final Layer layer;
  private final Supplier<Export> export;
  private final boolean measures;
  private final JComboBox<LayerWriter> formats;
  private final JPanel middle = new JPanel(new BorderLayout());
  private final JLabel size = Widgets.label("");
  private final JTextArea report = Widgets.paragraph("");

  /** Counts the changes. A trial stops, and is not shown, once there is a later one. */
  private final AtomicInteger changes = new AtomicInteger();

  private SettingsSheet<Export.Options> sheet;

  /** The export is asked for off the Swing thread. */
  ExportDialog(Layer layer, Supplier<Export> export) {
    this.layer = layer;
    this.export = export;
    measures = Reducer.of(layer.getClass()).isPresent();
    List<LayerWriter> writers = Writers.of(layer.getClass());
    formats = Widgets.choice(writers, each -> each.title() + " (." + each.extension() + ")");
    writers.stream()
        .filter(each -> each.extension().equals(LAST.get(layer.kind())))
        .forEach(formats::setSelectedItem);
    sheet = new SettingsSheet<>(Export.Options.of(writer(), layer.getClass()));
  }

  Optional<Answer> ask() {
    formats.addActionListener(_ -> showSettings());
    JButton measure = new JButton(measures ? "Measure Loss" : "Measure Size");
    measure.setVisible(measures || layer.count() > MANY);
    measure.addActionListener(_ -> tryOut(measures));
    JPanel figures = new JPanel(new BorderLayout(8, 0));
    figures.add(size);
    figures.add(measure, BorderLayout.EAST);
    report.setRows(5);
    JPanel panel = new JPanel(new BorderLayout(8, 8));
    panel.add(Widgets.labelled("Format", formats), BorderLayout.NORTH);
    panel.add(middle);
    JPanel bottom = new JPanel(new BorderLayout(0, 6));
    bottom.add(figures, BorderLayout.NORTH);
    bottom.add(new JScrollPane(report));
    panel.add(bottom, BorderLayout.SOUTH);
    panel.setPreferredSize(new Dimension(500, measures ? 500 : 360));
    showSettings();
    boolean accepted = Dialogs.accept("Export " + layer.kind(), "Export...", panel);
    changes.incrementAndGet();
    if (!accepted) {
      return Optional.empty();
    }
    LAST.put(layer.kind(), writer().extension());
    return Optional.of(new Answer(writer(), sheet.get()));
  }

  private LayerWriter writer() {
    return formats.getItemAt(formats.getSelectedIndex());
  }

  /** The ways to a smaller file hold for every format, so they stay as they were set. */
  private void showSettings() {
    Export.Options options = sheet.get().in(writer());
    sheet = new SettingsSheet<>(options);
    sheet.onChange(this::changed);
    middle.removeAll();
    middle.add(
        Settings.fields(options).isEmpty()
            ? Widgets.paragraph("This format has no settings.")
            : sheet.component());
    middle.revalidate();
    middle.repaint();
    changed();
  }

  private void changed() {
    if (layer.count() > MANY) {
      show(changes.incrementAndGet(), layer.counted(), "");
    } else {
      tryOut(false);
    }
  }

  private void tryOut(boolean measure) {
    int change = changes.incrementAndGet();
    LayerWriter writer = writer();
    Export.Options options = sheet.get();
    show(change, "Finding the size...", "");
    Progress shown =
        (activity, fraction) -> show(change, activity + ", " + (int) (100 * fraction) + "%", "");
    Progress progress = shown.until(() -> changes.get() != change);
    Runnable trial =
        () -> {
          try {
            progress.advance("Finding the size", 0);
            Export.Result result = export.get().trial(writer, options, measure, progress);
            show(
                change,
                result.counted() + ", " + Export.size(result.bytes()),
                Stream.concat(
                        result.loss().map(Reducer.Loss::sentence).stream(),
                        result.notes().stream().map(Note::text))
                    .collect(Collectors.joining("\n")));
          } catch (CancellationException _) {
            // A later trial has taken its place, or the dialog is gone.
          } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
            show(change, "The trial failed.", StippleException.explain(e, "exporting says more"));
          }
        };
    var _ = TRIALS.post(trial, DELAY_MILLIS);
  }

  private void show(int change, String line, String details) {
    SwingUtilities.invokeLater(
        () -> {
          if (changes.get() == change) {
            size.setText(line);
            report.setText(details);
            report.setCaretPosition(0);
          }
        });
  }
}
