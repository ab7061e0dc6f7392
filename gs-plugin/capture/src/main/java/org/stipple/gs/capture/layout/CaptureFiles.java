package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.formats.gltf.Gltf;
import org.stipple.formats.zip.Unzipped;
import org.stipple.scene.Progress;

/** A capture on disk, found from its folder, a folder around it, a zip, or anything inside it. */
public final class CaptureFiles {
  /** Where a folder has several, the first is taken. */
  private static final List<Layout> LAYOUTS =
      List.of(
          new Colmap(),
          new TrainedModel(),
          new Predictions(),
          new Matcha(),
          new Transforms(),
          new Llff(),
          new Slam(),
          new DemoGlb());

  /**
   * Files that mean nothing without the rest of their capture. A meta.json is that of some splats.
   */
  private static final Pattern PART =
      Pattern.compile(
          "(cameras|images|points3D|rigs|frames)\\.(bin|txt)|(?!meta\\.json).*\\.(npy|json|db|ini)|cfg_args");

  private static final int MAX_DEPTH = 3;
  private static final int MAX_FOLDERS = 500;

  private final Layout layout;
  private final Path anchor;

  /** What the user should hear about the choice. */
  private final List<Note> remarks;

  private CaptureFiles(Layout layout, Path anchor, List<Note> remarks) {
    this.layout = layout;
    this.anchor = anchor;
    this.remarks = remarks;
  }

  /** Fails, in words for users, if there is none. */
  public static CaptureFiles find(Path source, Progress progress) {
    return FileErrors.naming(
        source,
        () -> {
          if (Files.isDirectory(source)) {
            return inFolder(source);
          }
          Optional<CaptureFiles> owner = owner(source);
          if (owner.isPresent()) {
            return owner.get();
          }
          String head = Formats.head(source);

          if (Unzipped.isZip(head)) {
            return inFolder(Unzipped.folder(source, progress));
          }
          if (head.startsWith(Gltf.MAGIC)) {
            return new CaptureFiles(new DemoGlb(), source, List.of());
          }
          return around(Folders.parent(source))
              .orElseThrow(() -> new IOException("not a capture, nor a file of one"));
        });
  }

  /** Whether a folder holds one, or a file is one or is best opened as its capture. */
  public static boolean isOne(Path source) throws IOException {
    if (Files.isDirectory(source)) {
      return around(source).isPresent() || !below(source).isEmpty();
    }
    return owner(source).isPresent()
        || ((PhotoFolder.isPicture(source) || PART.matcher(Formats.nameOf(source)).matches())
            && around(Folders.parent(source)).isPresent());
  }

  public Reconstruction read(@Nullable Path photos, List<Note> notes) {
    notes.addAll(remarks);
    return FileErrors.naming(anchor, () -> layout.read(anchor, photos, notes));
  }

  /** Its own files and its photos, which no output should replace. */
  public List<Path> files() {
    return FileErrors.naming(
        anchor,
        () ->
            Stream.concat(
                    layout.files(anchor).stream(),
                    Folders.outwards(Files.isDirectory(anchor) ? anchor : Folders.parent(anchor))
                        .stream()
                        .flatMap(root -> PhotoFolder.usual(root).stream())
                        .flatMap(folder -> PhotoFolder.pictures(folder).stream()))
                .toList());
  }

  private static CaptureFiles inFolder(Path folder) throws IOException {
    Optional<CaptureFiles> near = in(folder);
    List<CaptureFiles> below = near.isPresent() ? List.of() : below(folder);
    if (below.size() > 1) {
      throw new IOException(
          "it holds " + below.size() + " captures; open one, such as " + below.getFirst().anchor);
    }
    if (below.size() == 1) {
      return below.getFirst();
    }
    return around(folder)
        .orElseThrow(
            () ->
                new IOException(
                    new PhotoFolder(folder, null).listings().isEmpty()
                        ? "not a capture: it has no COLMAP model, transforms.json, poses_bounds.npy, scene.glb or network's .npz"
                        : "not a capture: it has photos, and no cameras for them. \"New from Photos\" or stipple reconstruct finds those"));
  }

  /** The capture that has a file as its very own. */
  private static Optional<CaptureFiles> owner(Path file) throws IOException {
    for (Layout layout : LAYOUTS) {
      Optional<Path> anchor = layout.anchorOf(file);
      if (anchor.isPresent()) {
        return Optional.of(new CaptureFiles(layout, anchor.get(), List.of()));
      }
    }
    return Optional.empty();
  }

  /**
   * In the folder, or in one that it lies inside. Half a COLMAP model counts last, to be refused by
   * name.
   */
  private static Optional<CaptureFiles> around(Path folder) throws IOException {
    Optional<CaptureFiles> half = Optional.empty();
    for (Path outer : Folders.outwards(folder)) {
      boolean hasModel = half.isPresent();
      Optional<CaptureFiles> found =
          in(outer).filter(files -> !(hasModel && files.layout instanceof Colmap));
      if (found.isPresent()) {
        return found;
      }
      half =
          half.or(
              () ->
                  Colmap.half(outer)
                      .map(model -> new CaptureFiles(new Colmap(), model, List.of())));
    }
    return half;
  }

  /** Those in the nearest folders below. */
  private static List<CaptureFiles> below(Path folder) throws IOException {
    List<CaptureFiles> found = new ArrayList<>();
    List<Path> level = List.of(folder);
    for (int depth = 0; depth < MAX_DEPTH && found.isEmpty(); depth++) {
      level =
          level.stream()
              .flatMap(above -> Folders.list(above).stream())
              .filter(Files::isDirectory)
              .limit(MAX_FOLDERS)
              .toList();
      for (Path inner : level) {
        in(inner).ifPresent(found::add);
      }
    }
    return found;
  }

  private static Optional<CaptureFiles> in(Path folder) throws IOException {
    for (Layout layout : LAYOUTS) {
      List<Path> anchors = layout.anchors(folder);
      if (!anchors.isEmpty()) {
        Note choice =
            Note.warning(
                folder
                    + " has "
                    + anchors.size()
                    + " models, and "
                    + anchors.getFirst()
                    + " was taken. Open another by its own path.");
        return Optional.of(
            new CaptureFiles(
                layout, anchors.getFirst(), anchors.size() > 1 ? List.of(choice) : List.of()));
      }
    }
    return Optional.empty();
  }
}
