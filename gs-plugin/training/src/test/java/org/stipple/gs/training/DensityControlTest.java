package org.stipple.gs.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.scene.Column;
import org.stipple.scene.Settings;
import org.stipple.scene.Table;

class DensityControlTest {
  private static final Layout LAYOUT = new Layout(0, true);

  /**
   * In order: quiet; small and urgent; large and urgent; faint; oversized; then two just over the
   * plain threshold, with weak and strong evidence.
   */
  private static Session sevenSplats() {
    Session session = Backends.cpu().open(LAYOUT, 7, List.of());
    session.write(Layout.POSITION + 2, new float[] {1.0f, 1.1f, 1.2f, 1.3f, 1.4f, 1.5f, 1.6f});
    for (int axis = 0; axis < 3; axis++) {
      session.write(Layout.SCALE + axis, new float[] {-7, -7, -4, -7, 1, -7, -7});
    }
    session.write(Layout.ROTATION, new float[] {1, 1, 1, 1, 1, 1, 1});
    session.write(Layout.OPACITY, new float[] {0, 0, 0, -6, 0, 0, 0});
    session.write(
        LAYOUT.gradientSum(), new float[] {1e-4f, 9e-3f, 8e-3f, 9e-3f, 9e-3f, 4.4e-4f, 4.4e-4f});
    session.write(LAYOUT.drawCount(), new float[] {2, 2, 2, 2, 2, 2, 2});
    session.write(LAYOUT.noise(), new float[] {0, 1, 2, 3, 4, 5, 6});
    session.write(LAYOUT.firstMoment(0), new float[] {1, 1, 1, 1, 1, 1, 1});
    return session;
  }

  private static DensityControl control(Session session, String setting, Object value) {
    Table traits =
        Table.ofRows(7)
            .with(
                DensityControl.EVIDENCE,
                Column.of(new float[] {0.5f, 0.5f, 0.5f, 0.5f, 0.5f, 0, 1}));
    return new DensityControl(
        session, LAYOUT, traits, Settings.with(Recipe.BA_GS.settings(10), setting, value), 1);
  }

  /** Which of the seven each row came from. */
  private static float[] parentsAfter(String setting, Object value) {
    try (Session session = sevenSplats()) {
      control(session, setting, value).densify(100);
      return session.read(LAYOUT.noise());
    }
  }

  @Test
  void smallSplatsAreClonedLargeOnesSplitAndUselessOnesPruned() {
    try (Session session = sevenSplats()) {
      control(session, "threshold", 1e-3).densify(100);

      float[] z = session.read(Layout.POSITION + 2);
      assertThat(session.read(LAYOUT.noise())).containsExactly(0, 1, 1, 2, 2, 5, 6);
      assertThat(session.read(LAYOUT.firstMoment(0))).containsExactly(1, 1, 0, 0, 0, 1, 1);
      assertThat(z[1]).isEqualTo(z[2]);
      assertThat(z[3]).isNotEqualTo(z[4]).isCloseTo(1.2f, within(0.08f));
      assertThat(session.read(Layout.SCALE)[4])
          .isCloseTo(-4 - (float) Math.log(1.6), within(1e-6f));
      assertThat(session.read(LAYOUT.gradientSum())).containsOnly(0);
    }
  }

  @Test
  void thePriorsScaleTheThreshold() {
    assertThat(parentsAfter("guide", false)).endsWith(5, 5, 6, 6);
    assertThat(parentsAfter("guide lambda", 0.5)).endsWith(2, 5, 5, 6);
    assertThat(parentsAfter("guide lambda", -0.5)).endsWith(2, 5, 6, 6);
  }

  @Test
  void theBudgetGoesToTheMostUrgent() {
    assertThat(parentsAfter("max splats", 6)).containsExactly(0, 1, 1, 2, 5, 6);
  }

  @Test
  void aResetMakesEverySplatFaint() {
    try (Session session = sevenSplats()) {
      control(session, "guide", true).resetOpacity();
      assertThat(session.read(Layout.OPACITY)).containsOnly(SplatLayer.logit(0.01), -6);
    }
  }
}
