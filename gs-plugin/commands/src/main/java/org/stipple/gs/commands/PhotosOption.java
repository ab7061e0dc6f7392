package org.stipple.gs.commands;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that need a capture's photos. */
final class PhotosOption {
  @Option(
      names = "--photos",
      paramLabel = "DIR",
      description = "The capture's photos, if they lie elsewhere, or its full-size ones.")
  @Nullable Path folder;
}
