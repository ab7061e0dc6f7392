package org.stipple.kernels.cuda;

import java.util.ArrayList;
import java.util.List;
import jcuda.Pointer;
import org.stipple.kernels.api.Step;
import org.stipple.kernels.api.Target;

/** The training views' targets, on the device. */
final class Photos {
  private final Buffer memory;
  private List<Arguments.Photo> photos = List.of();

  Photos(Queue queue) {
    memory = queue.buffer();
  }

  void replace(List<Target> targets) {
    memory.reserve(
        targets.stream()
            .mapToLong(target -> planeBytes(target) * (target.depth() == null ? 1 : 3))
            .sum());
    List<Arguments.Photo> placed = new ArrayList<>();
    long at = 0;
    for (Target target : targets) {
      long plane = planeBytes(target);
      long rgb = memory.address() + at;
      Arguments.Photo photo = new Arguments.Photo(target.lens(), rgb, rgb + plane, rgb + 2 * plane);
      memory.write(at, Pointer.to(target.rgb()), plane);
      at += plane;
      Target.Depth depth = target.depth();
      if (depth != null) {
        memory.write(at, Pointer.to(depth.z()), plane);
        memory.write(at + plane, Pointer.to(depth.weight()), plane);
        at += 2 * plane;
      }
      placed.add(depth == null ? photo.withoutDepth() : photo);
    }
    photos = List.copyOf(placed);
  }

  /** What a step compares its render with. */
  Arguments.Photo of(Step step) {
    Arguments.Photo photo = photos.get(step.view());
    return step.depthWeight() > 0 ? photo : photo.withoutDepth();
  }

  long bytes() {
    return memory.size();
  }

  /** The copies are not checked against the arrays' ends, so their lengths are checked here. */
  private static long planeBytes(Target target) {
    int pixels = Math.multiplyExact(target.lens().width(), target.lens().height());
    Target.Depth depth = target.depth();
    if (target.rgb().length != pixels
        || (depth != null && (depth.z().length != pixels || depth.weight().length != pixels))) {
      throw new IllegalArgumentException("A target does not have its lens's size");
    }
    return (long) pixels * Float.BYTES;
  }
}
