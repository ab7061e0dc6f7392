package org.stipple.editor.api;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import org.jspecify.annotations.Nullable;
import org.openide.DialogDisplayer;
import org.openide.NotifyDescriptor;
import org.openide.awt.StatusDisplayer;
import org.stipple.formats.Note;
import org.stipple.scene.StippleException;

/** Tells the user things. Text goes into a text area, so a file named like markup stays text. */
public final class Messages {
  private Messages() {}

  /** The text must start with words of our own. It stays until the next message. */
  public static void status(String text) {
    Status.shown =
        StatusDisplayer.getDefault()
            .setStatusText(text, StatusDisplayer.IMPORTANCE_ERROR_HIGHLIGHT);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a new dependency.
  public static void status(String format, Object first, Object... rest) {
    status(
        String.format(
            Locale.ROOT, format, Stream.concat(Stream.of(first), Arrays.stream(rest)).toArray()));
  }

  public static void error(String title, String text) {
    show(title, text, NotifyDescriptor.ERROR_MESSAGE);
  }

  /** Any failure, in words for users. One that they cannot act on leads to the log. */
  public static void failure(String title, Throwable failure) {
    error(
        title,
        StippleException.explain(
            failure,
            System.getProperty("netbeans.user") + "/var/log/messages.log has the details"));
  }

  /** Shows the warnings among the notes, if there are any. */
  public static void warnings(String title, List<Note> notes) {
    String text =
        notes.stream()
            .filter(note -> note.level() == Note.Level.WARNING)
            .map(Note::text)
            .collect(Collectors.joining("\n\n"));
    if (!text.isEmpty()) {
      show(title, text, NotifyDescriptor.WARNING_MESSAGE);
    }
  }

  /** Asks before something is lost. Cancel is the default. */
  public static boolean confirm(String title, String text, String yes) {
    NotifyDescriptor dialog =
        dialog(
            title,
            text,
            NotifyDescriptor.WARNING_MESSAGE,
            NotifyDescriptor.CANCEL_OPTION,
            yes,
            NotifyDescriptor.CANCEL_OPTION);
    return yes.equals(DialogDisplayer.getDefault().notify(dialog));
  }

  /** Asks for one of some answers, of which the first is the default. Empty for Cancel. */
  public static Optional<String> choose(String title, String text, String... answers) {
    Object[] options =
        Stream.concat(Arrays.stream(answers), Stream.of(NotifyDescriptor.CANCEL_OPTION)).toArray();
    Object answer =
        DialogDisplayer.getDefault()
            .notify(dialog(title, text, NotifyDescriptor.QUESTION_MESSAGE, answers[0], options));
    return Arrays.stream(answers).filter(answer::equals).findFirst();
  }

  private static void show(String title, String text, int type) {
    DialogDisplayer.getDefault()
        .notifyLater(
            dialog(title, text, type, NotifyDescriptor.OK_OPTION, NotifyDescriptor.OK_OPTION));
  }

  private static NotifyDescriptor dialog(
      String title, String text, int type, Object usual, Object... options) {
    return new NotifyDescriptor(
        body(text), title, NotifyDescriptor.DEFAULT_OPTION, type, options, usual);
  }

  /** Text of any length, for a dialog. */
  public static JComponent body(String text) {
    JTextArea area = Widgets.paragraph(text);
    area.setRows(Math.min(14, text.lines().mapToInt(line -> line.length() / 64 + 1).sum() + 1));
    area.setColumns(48);
    JScrollPane pane = new JScrollPane(area);
    pane.setBorder(BorderFactory.createEmptyBorder());
    return pane;
  }

  /** The platform drops a message that nothing refers to. */
  private static final class Status {
    @SuppressWarnings("unused")
    static StatusDisplayer.@Nullable Message shown;
  }
}
