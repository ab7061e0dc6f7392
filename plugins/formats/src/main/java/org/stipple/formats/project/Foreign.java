package org.stipple.formats.project;

import java.util.List;
import org.stipple.scene.Column;

/** A part that no installed plugin can read, with its columns. It is saved again as it came. */
record Foreign(Manifest.Part part, List<Column> columns) {
  /** An item's attachments of that sort. */
  record Attachments(List<Foreign> parts) {}
}
