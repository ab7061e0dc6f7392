package org.stipple.gs.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stipple.cli.Stipple;
import org.stipple.cli.Terminal;
import org.stipple.formats.Formats;
import org.stipple.formats.project.DamagedProject;
import org.stipple.formats.project.Project;
import org.stipple.gs.bayes.Classes;
import org.stipple.gs.bayes.Overrule;
import org.stipple.gs.bayes.PointClass;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.LeftOut;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.ShellMark;
import org.stipple.gs.training.Backends;
import org.stipple.gs.training.Curves;
import org.stipple.gs.training.Fit;
import org.stipple.gs.training.Paused;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;

/**
 * A project that uses every part of format 1. Every later version must open it whole, so the file
 * never changes.
 */
class FormatOneTest {
  private static final Path FILE = Path.of("src/test/resources/format-1.stipple");

  private static Item item(Project project, String name) {
    return project
        .scene()
        .items()
        .filter(item -> item.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void nothingOfItIsLostOrChangedByOpeningAndSaving(@TempDir Path folder) {
    assertThat(
            Project.read(FILE, Progress.NONE).write(folder.resolve("again.stipple"), Progress.NONE))
        .isEmpty();

    assertThat(folder.resolve("again.stipple")).hasSameBinaryContentAs(FILE);
  }

  @Test
  void everyPartMeansWhatItDid() {
    Project project = Project.read(FILE, Progress.NONE);
    Item points = item(project, "Points");
    Views views = (Views) item(project, "Cameras").layer();
    MeshPart wall = ((MeshLayer) item(project, "\u58c1").layer()).parts().getFirst();

    assertThat(project.scene().items().map(item -> item.layer().counted()))
        .containsExactly("10 cameras", "300 points", "400 splats", "2 triangles");
    assertThat(
            project
                .scene()
                .groups()
                .getFirst()
                .transform()
                .apply(new Vector3d(1, 0, 0))
                .distance(5e6, 2, 0))
        .isLessThan(1e-9);
    assertThat(project.scene().lighting().sunHeight()).isEqualTo(30);
    assertThat(project.scene().path().seconds()).isCloseTo(12, within(1e-9));
    assertThat(project.view().through()).isNotNull();
    assertThat(project.active()).isEqualTo(2);
    assertThat(
            views
                .list()
                .getFirst()
                .photo()
                .read()
                .psnr(
                    item(project, "Splats")
                        .attachment(org.stipple.gs.training.Run.class)
                        .orElseThrow()
                        .plan()
                        .views()
                        .list()
                        .getFirst()
                        .picture(999)))
        .isEqualTo(100);
    assertThat(item(project, "Cameras").attachment(LeftOut.class).orElseThrow().names())
        .containsExactly("3.png");
    assertThat(List.of(points.selected(), points.hidden()))
        .containsExactly(Rows.of(1, 2), Rows.of(3));
    assertThat(points.points().table().column(Overrule.COLUMN).get(7)).isPositive();
    assertThat(points.attachment(Classes.class).orElseThrow().classifier().mixture().components())
        .hasSize(4);
    assertThat(points.colouring().orElseThrow()).isEqualTo(PointClass.palette(0.6));
    assertThat(wall.finish().texture().picture().rgb()).containsExactly(0xff102030, 0x80405060);
    assertThat(wall.finish().cover()).isEqualTo(Finish.Cover.GLASS);
    assertThat(item(project, "Splats").attachment(Curves.class).orElseThrow().heldOutPsnr())
        .isNotEmpty();
  }

  @Test
  void itsRunGoesOn() {
    Paused paused = Paused.of(item(Project.read(FILE, Progress.NONE), "Splats")).orElseThrow();

    Fit fit = Fit.resume(paused.splats(), paused.run(), 40, Backends.cpu(), Progress.NONE, _ -> {});

    assertThat(paused.run().steps()).isEqualTo(20);
    assertThat(fit.loss()).isCloseTo(0.3854, withinPercentage(1));
    assertThat(ShellMark.divides(fit.splats())).isTrue();
  }

  @Test
  void damageToAPhotoOrAMomentCostsNoLayer(@TempDir Path folder) throws IOException {
    Project whole = Project.read(FILE, Progress.NONE);
    byte[] bytes = Files.readAllBytes(FILE);
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    for (Column column :
        List.of(
            ((Views) item(whole, "Cameras").layer()).list().getFirst().photo().file().keep(),
            item(whole, "Splats").points().table().column("_moment2_0"))) {
      bytes[text.indexOf(new String(column.toBytes(), StandardCharsets.ISO_8859_1)) + 50] ^= 1;
    }
    Path file = Files.write(folder.resolve("a.stipple"), bytes);

    assertThatThrownBy(() -> Project.read(file, Progress.NONE))
        .hasMessageContaining("a photo or some training state of the layer demo: Splats")
        .isInstanceOfSatisfying(
            DamagedProject.class,
            damaged -> {
              assertThat(damaged.intact().scene().items()).hasSize(4);
              assertThat(item(damaged.intact(), "Splats").points().table().has("_moment2_0"))
                  .isFalse();
              assertThat(damaged.intact().write(file, Progress.NONE))
                  .singleElement()
                  .asString()
                  .contains("0.png");
            });
  }

  @Test
  void aFitFromItLeavesOutWhatIsSwitchedOffAndLiesInItsWorld(@TempDir Path folder) {
    Path out = folder.resolve("out.ply");
    Terminal terminal =
        new Terminal(
            new PrintWriter(new StringWriter()), new PrintWriter(new StringWriter()), false);

    assertThat(CaptureReader.capture(FILE, new ArrayList<>(), Progress.NONE).views().count())
        .isEqualTo(9);
    assertThat(Stipple.run(terminal, "fit", "--resume", FILE.toString(), "-o", out.toString()))
        .isZero();
    assertThat(
            Formats.read(out, Progress.NONE)
                .scene()
                .visible()
                .getFirst()
                .sample(Rows.NONE.complement(400), 400))
        .allMatch(place -> place.distance(5e6, 0, 0) < 50);
  }
}
