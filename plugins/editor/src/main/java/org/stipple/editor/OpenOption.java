package org.stipple.editor;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.swing.SwingUtilities;
import org.netbeans.spi.sendopts.Arg;
import org.netbeans.spi.sendopts.ArgsProcessor;
import org.netbeans.spi.sendopts.Env;
import org.stipple.editor.api.Opener;

/**
 * Opens the paths that {@code stipple open} passes on, also to an editor that is already running.
 */
public final class OpenOption implements ArgsProcessor {
  @Arg(longName = "open-encoded")
  public String[] paths = {};

  @Override
  public void process(Env environment) {
    List<Path> files =
        Arrays.stream(paths)
            .map(path -> Path.of(URLDecoder.decode(path, StandardCharsets.UTF_8)))
            .toList();
    SwingUtilities.invokeLater(() -> Opener.open("Open", files));
  }
}
