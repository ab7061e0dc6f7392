package org.stipple.editor;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openide.util.RequestProcessor;
import org.stipple.editor.api.Messages;
import org.stipple.scene.StippleException;

/** Makes running out of memory outside a job a plain message too. */
final class FullHeap {
  private FullHeap() {}

  /** For the Swing thread. */
  static void watch() {
    Thread swing = Thread.currentThread();
    Thread.UncaughtExceptionHandler platform = swing.getUncaughtExceptionHandler();
    swing.setUncaughtExceptionHandler(
        (thread, failure) -> {
          if (StippleException.isOutOfMemory(failure)) {
            Logger.getLogger(FullHeap.class.getName()).log(Level.INFO, "Out of memory", failure);
            // No dialog: painting behind it could fail again, and again.
            Messages.status(StippleException.explain(failure, ""));
          } else {
            platform.uncaughtException(thread, failure);
          }
        });
    // The platform's launcher asks for a dump, which would write the whole heap to the disk.
    var _ =
        RequestProcessor.getDefault()
            .post(
                () ->
                    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                        .setVMOption("HeapDumpOnOutOfMemoryError", "false"));
  }
}
