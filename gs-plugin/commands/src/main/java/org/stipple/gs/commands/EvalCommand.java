package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.Subcommand;
import org.stipple.cli.Terminal;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.View;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.training.Backends;
import org.stipple.gs.training.Evaluation;
import org.stipple.gs.training.SplatDrawer;
import org.stipple.scene.StippleException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stipple eval}. */
@Command(name = "eval", description = "Score splats against a capture's photos, by PSNR and SSIM.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class EvalCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "SPLATS")
  Path splats;

  @Parameters(index = "1", paramLabel = "CAPTURE")
  Path source;

  @Option(
      names = "--align",
      description = "First fit each camera's pose to its photo, with the splats frozen.")
  boolean align;

  @Option(
      names = "--save",
      paramLabel = "DIR",
      description = "Write each view's render there, as NAME.render.png.")
  @Nullable Path save;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Override
  public void run(Terminal terminal) {
    SplatLayer layer =
        Inputs.layers(splats, terminal).stream()
            .filter(SplatLayer.class::isInstance)
            .map(SplatLayer.class::cast)
            .findFirst()
            .orElseThrow(() -> new StippleException(splats, "holds no splats"));
    List<Note> notes = new ArrayList<>();
    Views views = CaptureReader.views(source, notes);
    views.requirePhotos();
    terminal.say(notes);
    Path folder = save;
    if (folder != null) {
      views.list().forEach(view -> Pictures.checkWritable(fileOf(folder, view)));
      // A damaged photo must be found before the first picture is written.
      views.list().parallelStream().forEach(view -> view.photo().read());
    }
    Evaluation result =
        Evaluation.of(
            layer,
            views,
            align,
            Backends.named(Backends.AUTO),
            terminal,
            (view, frame) -> {
              if (folder != null) {
                Pictures.write(SplatDrawer.picture(frame), fileOf(folder, view));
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
    }
  }

  /** A view's name may be a path, which must not lead out of the folder. */
  private static Path fileOf(Path folder, View view) {
    return folder.resolve(view.name().replaceAll("[/\\\\:]", "_") + ".render.png");
  }
}
