package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.Subcommand;
import org.stipple.cli.Terminal;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.Split;
import org.stipple.gs.capture.View;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.SplatMerge;
import org.stipple.gs.training.Evaluation;
import org.stipple.gs.training.SplatDrawer;
import org.stipple.scene.Picture;
import org.stipple.scene.StippleException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stipple eval}. */
@Command(name = "eval", description = "Score splats against a capture's photos, by PSNR and SSIM.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class EvalCommand implements Subcommand {
  private static final List<String> KINDS = List.of("render", "photo", "error");

  /** The error picture is the difference in each channel, times this. */
  private static final double ERROR_GAIN = 4;

  @Parameters(index = "0", paramLabel = "SPLATS", description = "A splat file or a project.")
  Path splats;

  @Parameters(index = "1", paramLabel = "CAPTURE", description = "The photos and their cameras.")
  Path source;

  @Mixin PhotosOption photos;

  @Option(
      names = "--align",
      description = "First fit each camera's pose to its photo, with the splats frozen.")
  boolean align;

  @Option(
      names = "--train-views",
      paramLabel = "N",
      converter = Inputs.ViewCount.class,
      description = "Score on up to 12 of the photos that 'fit --train-views N' did not see.")
  @Nullable Integer trainViews;

  @Option(
      names = "--save",
      paramLabel = "DIR",
      description = "Write NAME.render.png, NAME.photo.png and NAME.error.png there for each view.")
  @Nullable Path save;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Override
  public void run(Terminal terminal) {
    List<SplatLayer> layers =
        Inputs.layers(splats, terminal).stream()
            .filter(SplatLayer.class::isInstance)
            .map(SplatLayer.class::cast)
            .toList();
    if (layers.isEmpty()) {
      throw new StippleException(splats, "holds no splats");
    }
    SplatLayer layer = SplatMerge.of(layers);
    List<Note> notes = new ArrayList<>();
    Views all = CaptureReader.views(source, photos.folder, notes);
    Views views = trainViews == null ? all : Split.heldOut(all, trainViews);
    views.requirePhotos();
    terminal.say(notes);
    Path folder = save;
    if (folder != null) {
      views
          .list()
          .forEach(
              view -> KINDS.forEach(kind -> Pictures.checkWritable(fileOf(folder, view, kind))));
      // A damaged photo must be found before the first picture is written.
      views.list().parallelStream().forEach(view -> view.photo().read());
    }
    Evaluation result =
        Evaluation.of(
            layer,
            views,
            align,
            terminal,
            (view, frame) -> {
              if (folder != null) {
                save(folder, view, SplatDrawer.picture(frame));
              }
            });
    if (json) {
      terminal.printJson(result);
    } else {
      result
          .scores()
          .forEach(
              score ->
                  terminal.print(
                      "%-24s %6.2f dB  SSIM %.4f", score.name(), score.psnr(), score.ssim()));
      terminal.print(
          "%-24s %6.2f dB  SSIM %.4f",
          align ? "mean, aligned" : "mean", result.psnr(), result.ssim());
      if (!align) {
        terminal.say(
            List.of(
                Note.info(
                    "These are from the capture's cameras as they are. A fit corrects its own copy of them, and a pixel's difference costs several dB; --align takes that out.")));
      }
    }
  }

  private static void save(Path folder, View view, Picture render) {
    Picture photo = view.photo().read();
    List<Picture> pictures = List.of(render, photo, error(render, photo));
    IntStream.range(0, KINDS.size())
        .parallel()
        .forEach(k -> Pictures.write(pictures.get(k), fileOf(folder, view, KINDS.get(k))));
  }

  private static Picture error(Picture render, Picture photo) {
    int[] rgb = new int[photo.rgb().length];
    double[] off = new double[3];
    for (int pixel = 0; pixel < rgb.length; pixel++) {
      int x = pixel % photo.width();
      int y = pixel / photo.width();
      Arrays.setAll(
          off,
          channel ->
              ERROR_GAIN
                  / 255
                  * Math.abs(render.channel(x, y, channel) - photo.channel(x, y, channel)));
      rgb[pixel] = Picture.pack(off[0], off[1], off[2]);
    }
    return new Picture(photo.width(), photo.height(), rgb);
  }

  /** A view's name may be a path, which must not lead out of the folder. */
  private static Path fileOf(Path folder, View view, String kind) {
    return folder.resolve(view.name().replaceAll("[/\\\\:]", "_") + "." + kind + ".png");
  }
}
