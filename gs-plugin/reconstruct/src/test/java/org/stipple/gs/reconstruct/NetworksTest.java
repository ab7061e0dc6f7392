package org.stipple.gs.reconstruct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.TestNeeds;

class NetworksTest {
  @TempDir Path folder;
  private Bench bench;

  @BeforeEach
  void makeBench() {
    bench = new Bench(folder);
  }

  private Installation standIn(Tool tool, String scene, double confidence)
      throws IOException, URISyntaxException {
    return bench.network(
        tool,
        String.format(
            Locale.ROOT,
            "exec '%s/bin/java' -XX:TieredStopAtLevel=1 -cp '%s' %s '%s' %s \"$@\"",
            System.getProperty("java.home"),
            Path.of(StandIn.class.getProtectionDomain().getCodeSource().getLocation().toURI()),
            StandIn.class.getName(),
            TestNeeds.shared("scenes/" + scene),
            confidence));
  }

  @Test
  void mast3rGivesAnInstantSplatFolderWithThePhotosOwnNames() throws Exception {
    // The last name is the first photo's alias.
    bench.copy("mast3r_art", "-a 'b'.JPG", "0 $1.jpeg", "00001.jpg");
    Pictures.write(new Picture(8, 8, new int[64]), bench.photos().resolve("small.png"));
    List<String> log = new CopyOnWriteArrayList<>();
    List<String> activities = new CopyOnWriteArrayList<>();

    Reconstruction.Result result =
        bench.run(
            standIn(Tool.MAST3R, "mast3r_art", 0),
            log::add,
            (activity, _) -> activities.add(activity));

    assertThat(result.unplaced()).containsExactly("small.png");
    assertThat(result.notes().toString()).contains("one size only", "lacks them: small.png");
    Map<String, Camera> real = Bench.cameras(TestNeeds.shared("scenes/mast3r_art"));
    assertThat(Bench.cameras(bench.output()))
        .isEqualTo(
            Map.of(
                "-a 'b'.JPG",
                real.get("0.jpg"),
                "0 $1.jpeg",
                real.get("1.jpg"),
                "00001.jpg",
                real.get("2.jpg")));
    assertThat(bench.capture().points().table().column(Capture.CONFIDENCE).size())
        .isEqualTo(result.points());
    Path model = bench.output().resolve("sparse_3/0");
    assertThat(Files.readString(model.resolve("images.txt"))).contains(" 2 0 $1.jpeg\n");
    assertThat(model.resolve("imgs_3/00001.jpg"))
        .hasSameBinaryContentAs(TestNeeds.shared("scenes/mast3r_art/sparse_3/0/imgs_3/2.jpg"));
    assertThat(bench.output().resolve("images/-a 'b'.JPG"))
        .hasSameBinaryContentAs(bench.photos().resolve("-a 'b'.JPG"));
    assertThat(log).contains(">> Inference...").noneMatch(line -> line.contains("%|"));
    assertThat(activities.stream().filter("Comparing pairs of photos"::equals)).hasSize(4);
  }

  @Test
  void vggtIsRunAgainIfItIsSureOfNothing() throws Exception {
    String[] names =
        IntStream.range(0, 8)
            .mapToObj(i -> "[room] " + i + (i == 0 ? ".png" : ".jpg"))
            .toArray(String[]::new);
    bench.copy("vggt_room", names);

    Reconstruction.Result result =
        bench.run(standIn(Tool.VGGT, "vggt_room", 2), _ -> {}, Progress.NONE);

    assertThat(result.points()).isEqualTo(100_000);
    assertThat(Bench.cameras(bench.output()))
        .containsOnlyKeys(names)
        .containsEntry(
            names[2], Bench.cameras(TestNeeds.shared("scenes/vggt_room")).get("no_overlap_3.jpg"));
  }

  @Test
  void aToolThatFailsIsQuoted() throws IOException {
    bench.copy("llff_fern/images_8", "a.png", "b.png");
    bench.fails(
        bench.network(Tool.VGGT, "echo 'CUDA out of memory.' >&2; exit 1"),
        "VGGT failed",
        "code 1",
        "CUDA out of memory",
        "fewer photos");
    bench.fails(bench.network(Tool.MAST3R, "exit 0"), "without writing any cameras", "use COLMAP");
    bench.fails(
        bench.network(Tool.MAST3R, "mkdir -p sparse_2/0; echo cut > sparse_2/0/images.bin"),
        "cannot be read",
        "cut off");
    bench.program("colmap", "kill -SEGV $$");
    bench.fails(bench.toolbox().find(Tool.COLMAP), "COLMAP failed", "code 139", "stipple doctor");
  }

  @Test
  void cancellingEndsEveryProcessAndLeavesNothing() throws IOException {
    bench.copy("llff_fern/images_8", "a.png", "b.png");
    Installation stubborn =
        bench.network(
            Tool.VGGT,
            "trap '' TERM INT; echo \"in $PWD\"; sh -c 'sleep 600 & echo pid $! $$; wait' & wait");
    List<String> log = new CopyOnWriteArrayList<>();
    List<ProcessHandle> started = new CopyOnWriteArrayList<>();
    Consumer<String> watch =
        line -> {
          log.add(line);
          if (line.startsWith("pid ")) {
            started.addAll(
                Stream.of(line.split(" "))
                    .skip(1)
                    .map(pid -> ProcessHandle.of(Long.parseLong(pid)).orElseThrow())
                    .toList());
          }
        };

    assertThatThrownBy(
            () -> bench.run(stubborn, watch, Progress.NONE.until(() -> !started.isEmpty())))
        .isInstanceOf(CancellationException.class);

    // One that has ended, and that nobody has waited for, has no command.
    for (ProcessHandle process : started) {
      for (int tries = 0; tries < 500 && process.info().command().isPresent(); tries++) {
        LockSupport.parkNanos(10_000_000);
      }
      assertThat(process.info().command()).isEmpty();
    }
    assertThat(started).hasSize(2);
    assertThat(
            Path.of(
                log.stream()
                    .filter(line -> line.startsWith("in "))
                    .findFirst()
                    .orElseThrow()
                    .substring(3)))
        .doesNotExist();
    assertThat(bench.output()).doesNotExist();
  }

  @Test
  void toolsAreFoundOnThePathOrWhereTheyAreSet() throws IOException {
    assertThatThrownBy(() -> bench.toolbox().all(3))
        .hasMessageContainingAll("No reconstruction tool", "apt install colmap");
    Path colmap = bench.program("colmap", "echo 'COLMAP 3.9.1 -- Structure-from-Motion'");
    assertThat(bench.toolbox().find(Tool.COLMAP).version()).isEqualTo("COLMAP 3.9.1");
    assertThat(
            new Toolbox(Map.of("colmap", colmap.resolveSibling("").toString()), "")
                .find(Tool.COLMAP)
                .program())
        .isEqualTo(colmap);
    assertThatThrownBy(() -> new Toolbox(Map.of("colmap", folder.toString()), "").all(3))
        .hasMessageContaining(folder + ": colmap is not there");

    Files.delete(bench.network(Tool.MAST3R, "").weights());
    assertThatThrownBy(() -> bench.toolbox().find(Tool.MAST3R))
        .hasMessageContaining("weights are not there");
  }

  @Test
  void tooManyPhotosForTheGpuAreWarnedOfAndGoToAnotherTool() throws IOException {
    bench.program("colmap", "");
    bench.network(Tool.MAST3R, "");
    bench.program("nvidia-smi", "echo 24564");
    Toolbox toolbox = bench.toolbox();

    assertThat(toolbox.caution(Tool.MAST3R, 25)).isEmpty();
    assertThat(toolbox.caution(Tool.MAST3R, 60).orElseThrow())
        .contains("60 photos", "this GPU with 24 GB holds about 31");
    assertThat(toolbox.all(25).getFirst().tool()).isEqualTo(Tool.MAST3R);
    assertThat(toolbox.all(60).getFirst().tool()).isEqualTo(Tool.COLMAP);
  }
}
