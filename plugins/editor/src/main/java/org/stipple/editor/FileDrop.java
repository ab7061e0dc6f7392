package org.stipple.editor;

import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.UnsupportedFlavorException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.swing.TransferHandler;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Opener;

/** Opens the files and folders that are dropped on the window. */
final class FileDrop extends TransferHandler {
  @Override
  public boolean canImport(TransferSupport support) {
    // A move would let the file manager delete the original.
    boolean copies = !support.isDrop() || (support.getSourceDropActions() & COPY) != 0;
    if (copies && support.isDrop()) {
      support.setDropAction(COPY);
    }
    return copies && support.isDataFlavorSupported(DataFlavor.javaFileListFlavor);
  }

  @Override
  public boolean importData(TransferSupport support) {
    try {
      List<Path> paths =
          ((List<?>) support.getTransferable().getTransferData(DataFlavor.javaFileListFlavor))
              .stream().map(file -> ((File) file).toPath()).toList();
      if (!paths.isEmpty()) {
        Opener.open("Open", paths);
      }
      return true;
    } catch (IOException | UnsupportedFlavorException e) {
      Messages.error("Open failed", "What was dropped could not be read: " + e.getMessage());
      return false;
    }
  }
}
