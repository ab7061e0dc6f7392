package org.stipple.gs.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class PacerTest {
  @Test
  void oneSlowFrameDoesNotLeaveAMovingViewInDrafts() {
    Pack pack = Packed.of(Samples.ball(100, 0, -3), null).pack;
    Optics optics = Optics.of(new com.jme3.renderer.Camera(9, 9), 1200, 800, 1, 1);
    IntFunction<List<Shown>> frame =
        k -> List.of(new Shown(pack, null, new org.joml.Matrix4f().translation(k, 0, 0), false));
    Pacer pacer = new Pacer();
    pacer.tookWhole(frame.apply(0), 0.2);
    int drafts = 0;
    while (drafts < 100 && pacer.drafts(frame.apply(drafts + 1), optics, 0.05)) {
      var _ = pacer.optics(optics);
      pacer.tookDraft(frame.apply(++drafts), 100, 0.004, 0.05);
    }

    assertThat(drafts).isBetween(1, 10);
  }
}
