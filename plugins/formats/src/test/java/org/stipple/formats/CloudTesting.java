package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stipple.scene.Layer;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/** What the tests of clouds share. */
final class CloudTesting {
  private CloudTesting() {}

  static PointCloud read(Path file) {
    return cloud(Formats.read(file, Progress.NONE));
  }

  static PointCloud cloud(Imported imported) {
    return (PointCloud) imported.content().getFirst();
  }

  static PointCloud through(Layer cloud, Path file) {
    Writers.write(cloud, file, Progress.NONE);
    return read(file);
  }

  /** With all their digits, a point after a point. */
  static double[] positions(PointLayer cloud) {
    return IntStream.range(0, cloud.count())
        .mapToObj(cloud::position)
        .flatMapToDouble(point -> DoubleStream.of(point.x, point.y, point.z))
        .toArray();
  }

  static double[] numbers(PointCloud cloud, String name) {
    return IntStream.range(0, cloud.count()).mapToDouble(cloud.table().column(name)::get).toArray();
  }

  static void refused(Path file, String cause) {
    assertThatThrownBy(() -> read(file))
        .isInstanceOf(StippleException.class)
        .hasMessageContainingAll(file.getFileName().toString(), cause);
  }

  static ByteBuffer bytes(Path file) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
  }
}
