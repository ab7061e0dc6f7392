package org.stipple.gs.capture.settle;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.KeptFile;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.Distortion;
import org.stipple.gs.capture.Photo;
import org.stipple.gs.capture.Split;
import org.stipple.gs.capture.Undistortion;
import org.stipple.gs.capture.View;
import org.stipple.gs.capture.Views;
import org.stipple.gs.capture.layout.Reconstruction;
import org.stipple.gs.capture.layout.Shot;
import org.stipple.gs.capture.layout.Sizing;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Pose;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/** Makes a capture of what a tool's files say, and checks it against the photos. */
public final class Settling {
  /** How many photos are looked at. */
  public enum Care {
    /** Those that settle the conventions, and any whose shape leaves a doubt. */
    JURY(0),
    /** The same, for work that needs no photo. */
    CAMERAS(0),
    /** Also as many as take about a second. */
    QUICK(6e7),
    /** All, as is due before training. */
    THOROUGH(Double.POSITIVE_INFINITY);

    private final double pixels;

    Care(double pixels) {
      this.pixels = pixels;
    }
  }

  /** The poses' convention is settled on so many photos. */
  private static final int JURY = 6;

  private final Reconstruction source;
  private final Witnesses witnesses;
  private final List<Note> notes;

  /** The jury's photos, so that they are decoded once. */
  private final Map<KeptFile, Picture> previews = new ConcurrentHashMap<>();

  private final Set<String> faults = new ConcurrentSkipListSet<>();

  private Settling(Reconstruction source, PointCloud points, List<Note> notes) {
    this.source = source;
    this.notes = notes;
    witnesses = new Witnesses(points);
  }

  public static Settled of(
      Reconstruction source, PointCloud points, Care care, List<Note> notes, Progress progress) {
    Settling settling = new Settling(source, points, notes);
    List<Shot> shots = settling.distinct();
    // Which photos there are matters to a camera only if they must give its focal length.
    boolean silent = care == Care.CAMERAS && !source.is(Reconstruction.Trait.NO_FOCAL);
    List<Pair> pairs =
        new Pairing(source, shots, silent ? new ArrayList<>() : notes)
            .pairs(settling.witnesses, progress.part(0, 0.3));
    Mending mending = settling.mending(pairs);
    if (!mending.equals(Mending.NONE)) {
      notes.add(
          Note.warning(
              source.root()
                  + ": the cameras did not fit the photos as written, and were mended by taking "
                  + mending.words(source.is(Reconstruction.Trait.CAMERA_TO_WORLD))));
    }
    List<Placing> placings =
        settling.place(
            pairs.stream().map(pair -> pair.with(mending.apply(pair.shot()))).toList(),
            care,
            progress.part(0.3, 1));
    Map<String, Camera> cameras = new TreeMap<>();
    Set<String> paired = pairs.stream().map(pair -> pair.shot().name()).collect(Collectors.toSet());
    shots.stream()
        .filter(shot -> !paired.contains(shot.name()))
        .forEach(shot -> cameras.put(shot.name(), mending.apply(shot).camera()));
    // The other kinds of care come before work that fails on such a photo, and names it then.
    if (care == Care.QUICK) {
      settling.faults.forEach(fault -> notes.add(Note.warning(fault)));
    }
    List<View> views = settling.views(placings);
    views.forEach(view -> cameras.put(view.name(), view.camera()));
    return new Settled(
        new Capture(
            new Views(source.root(), views, shots.size() - views.size()),
            Painting.of(points, views)),
        cameras);
  }

  private List<Shot> distinct() {
    Map<String, Shot> shots = new TreeMap<>();
    for (Shot shot : source.shots()) {
      if (shots.putIfAbsent(shot.name(), shot) != null) {
        notes.add(
            Note.warning(
                Objects.requireNonNullElse(source.model(), source.root())
                    + " lists "
                    + shot.name()
                    + " more than once; its first pose is used"));
      }
    }
    return List.copyOf(shots.values());
  }

  /**
   * The files are believed unless some camera does not fit, and a mending makes most fit clearly
   * and far better.
   */
  private Mending mending(List<Pair> pairs) {
    if (witnesses.isEmpty() || source.is(Reconstruction.Trait.NO_FOCAL)) {
      return Mending.NONE;
    }
    List<Pair> jury = Split.evenly(pairs, JURY);
    jury.parallelStream()
        .forEach(
            pair -> preview(pair).ifPresent(picture -> previews.put(pair.photo().file(), picture)));
    Function<Mending, List<Agreement>> votes =
        mending ->
            jury.parallelStream()
                .filter(pair -> previews.containsKey(pair.photo().file()))
                .map(
                    pair ->
                        Placing.byColour(
                                pair.with(mending.apply(pair.shot())),
                                preview(pair).orElseThrow(),
                                witnesses)
                            .map(Placing::agreement)
                            .orElse(Agreement.UNKNOWN))
                .toList();
    List<Agreement> written = votes.apply(Mending.NONE);
    Mending best = Mending.NONE;
    double most = mean(written) + 0.1;
    for (Mending mending :
        written.stream().allMatch(Agreement::isClear) ? List.<Mending>of() : Mending.all()) {
      if (!mending.resized()
          || jury.stream().anyMatch(pair -> Mending.isOffCentre(pair.shot().camera()))) {
        List<Agreement> mended = votes.apply(mending);
        if (mean(mended) > most
            && 2 * mended.stream().filter(Agreement::isClear).count() > mended.size()) {
          best = mending;
          most = mean(mended) + 0.1;
        }
      }
    }
    return best;
  }

  private List<Placing> place(List<Pair> pairs, Care care, Progress progress) {
    boolean focal = source.is(Reconstruction.Trait.NO_FOCAL);
    long pixels = pairs.stream().mapToLong(pair -> pair.size().pixels()).sum();
    Set<String> checked =
        Split.evenly(pairs, (int) (care.pixels * pairs.size() / pixels)).stream()
            .map(Pair::name)
            .collect(Collectors.toSet());
    AtomicInteger done = new AtomicInteger();
    List<Placing> placings =
        pairs.parallelStream()
            .map(
                pair -> {
                  progress.advance(
                      "Checking the cameras against the photos",
                      (double) done.getAndIncrement() / pairs.size());
                  if (focal) {
                    return FocalSearch.of(pair, pair.preview(), witnesses);
                  }
                  Optional<Placing> shape = Placing.byShape(pair);
                  boolean look =
                      !witnesses.isEmpty()
                          && (checked.contains(pair.name())
                              || previews.containsKey(pair.photo().file())
                              || !Sizing.isSameShape(
                                  pair.shot().camera(), pair.photo().turned(pair.size()), 1.5));
                  return (look ? preview(pair) : Optional.<Picture>empty())
                      .flatMap(picture -> Placing.byColour(pair, picture, witnesses))
                      .or(() -> shape)
                      .orElseThrow(
                          () ->
                              new StippleException(
                                  pair.photo().file().path(),
                                  "the photo is "
                                      + pair.size()
                                      + " and its camera "
                                      + pair.shot().camera().width()
                                      + "x"
                                      + pair.shot().camera().height()
                                      + ", which is another shape"));
                })
            .toList();
    if (focal && !placings.isEmpty()) {
      notes.add(
          Note.info(
              source.root()
                  + " has no focal lengths, so they were found from the points' colours"));
      return FocalSearch.shared(placings).stream()
          .map(
              placing ->
                  new Placing(
                      placing.pair().with(placing.pair().shot().withCamera(placing.camera())),
                      placing.photo(),
                      placing.sizing(),
                      placing.camera(),
                      placing.agreement()))
          .toList();
    }
    return placings;
  }

  /** A photo that cannot be decoded stops only the work that needs it. */
  private Optional<Picture> preview(Pair pair) {
    try {
      return Optional.ofNullable(previews.get(pair.photo().file()))
          .or(() -> Optional.of(pair.preview()));
    } catch (StippleException e) {
      faults.add(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  private List<View> views(List<Placing> placings) {
    notes.addAll(Report.of(source.root(), placings));
    Map<List<Object>, Optional<Undistortion>> lenses = new HashMap<>();
    List<View> views = new ArrayList<>();
    for (Placing placing : placings) {
      Shot shot = placing.pair().shot();
      Camera camera = placing.camera();
      Undistortion undistortion =
          shot.lens().equals(Distortion.NONE)
              ? null
              : lenses
                  .computeIfAbsent(
                      List.of(shot.lens(), camera.withPose(Pose.IDENTITY)),
                      _ -> Undistortion.of(shot.lens(), camera))
                  .orElseThrow(
                      () ->
                          new StippleException(
                              source.root(),
                              "the lens distortion of "
                                  + shot.name()
                                  + " is impossible: it folds the picture over"));
      views.add(
          new View(
              placing.pair().name(),
              undistortion == null ? camera : camera.zoomed(undistortion.zoom()),
              new Photo(
                  placing.photo().file(),
                  placing.photo().orientation(),
                  undistortion,
                  mask(placing)),
              shot.depth()));
    }
    long masked = views.stream().filter(view -> view.photo().mask() != null).count();
    if (masked > 0) {
      notes.add(
          Note.info(
              source.root()
                  + ": "
                  + masked
                  + " of "
                  + views.size()
                  + " photos have a mask, and are ignored where it is black"));
    }
    return views.stream().sorted(Comparator.comparing(View::name)).toList();
  }

  /** A mask is turned with its photo, unless it has the turned photo's shape already. */
  private @Nullable Photo mask(Placing placing) {
    return Optional.ofNullable(placing.pair().shot().mask())
        .or(() -> source.photos().mask(placing.pair().name()))
        .map(
            file -> {
              Pictures.Size size = Pictures.size(new KeptFile(file, null));
              Pictures.Size stored = placing.pair().size();
              return new Photo(
                  file,
                  (size.width() > size.height()) == (stored.width() > stored.height())
                      ? placing.photo().orientation()
                      : 1);
            })
        .orElse(null);
  }

  private static double mean(List<Agreement> votes) {
    return votes.stream().mapToDouble(Agreement::score).average().orElse(0);
  }
}
