package org.stipple.gs.ui;

import java.awt.BorderLayout;
import java.awt.Font;
import java.util.function.Consumer;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JDialog;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;
import javax.swing.text.DefaultCaret;
import org.jspecify.annotations.Nullable;
import org.openide.windows.WindowManager;
import org.stipple.editor.api.Job;
import org.stipple.gs.reconstruct.Reconstruction;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/**
 * A window with a tool's progress and log. It stays after a failure, so that the log can be read.
 */
final class ToolLog implements Progress {
  private static final int UNITS = 1000;

  private final String title;
  private final Job job;

  /** Made on the Swing thread, and used only there. */
  private @Nullable Parts parts;

  private record Parts(JDialog window, JProgressBar bar, JTextArea text, JButton button) {}

  ToolLog(String title, Job job) {
    this.title = title;
    this.job = job;
  }

  /** Does the work on the job's thread. */
  Reconstruction.Result watch(Reconstruction work) {
    boolean failed = false;
    try {
      return work.run(line -> later(shown -> shown.text.append(line + "\n")), this);
    } catch (StippleException e) {
      failed = true;
      throw e;
    } finally {
      later(failed ? ToolLog::stay : shown -> shown.window.dispose());
    }
  }

  @Override
  public void report(String activity, double fraction) {
    job.report(activity, fraction);
    later(
        shown -> {
          shown.bar.setString(activity);
          shown.bar.setValue(Math.max(shown.bar.getValue(), (int) (UNITS * fraction)));
        });
  }

  @Override
  public boolean isCancelled() {
    return job.isCancelled();
  }

  private static void stay(Parts shown) {
    shown.bar.setString("Failed");
    shown.button.setText("Close");
    if (shown.text.getText().isEmpty()) {
      shown.window.dispose();
    }
  }

  private void later(Consumer<Parts> change) {
    SwingUtilities.invokeLater(
        () -> {
          if (parts == null) {
            parts = show();
          }
          change.accept(parts);
        });
  }

  private Parts show() {
    JDialog window = new JDialog(WindowManager.getDefault().getMainWindow(), title + ": Log");
    JProgressBar bar = new JProgressBar(0, UNITS);
    bar.setStringPainted(true);
    JTextArea text = new JTextArea(20, 90);
    text.setEditable(false);
    text.setFont(new Font(Font.MONOSPACED, Font.PLAIN, text.getFont().getSize() - 1));
    text.setLineWrap(true);
    ((DefaultCaret) text.getCaret()).setUpdatePolicy(DefaultCaret.ALWAYS_UPDATE);
    JButton button = new JButton("Cancel");
    button.addActionListener(
        _ -> {
          job.cancel();
          window.dispose();
        });
    JPanel foot = new JPanel(new BorderLayout(8, 0));
    foot.add(bar);
    foot.add(button, BorderLayout.EAST);
    JPanel content = new JPanel(new BorderLayout(8, 8));
    content.setBorder(BorderFactory.createEmptyBorder(12, 12, 12, 12));
    content.add(new JScrollPane(text));
    content.add(foot, BorderLayout.SOUTH);
    window.setContentPane(content);
    window.setDefaultCloseOperation(WindowConstants.DISPOSE_ON_CLOSE);
    window.pack();
    window.setLocationRelativeTo(window.getOwner());
    window.setVisible(true);
    return new Parts(window, bar, text, button);
  }
}
