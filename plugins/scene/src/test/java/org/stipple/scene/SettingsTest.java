package org.stipple.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  public record Inner(@Setting(value = "A share.", max = 1) double mixShare) {}

  public record Outer(@Setting("A switch.") boolean on, @Setting("Heading") Inner inner) {}

  private final Outer settings = new Outer(true, new Inner(0.5));

  @Test
  void nestedSettingsAreListedAndChangedByName() {
    assertThat(Settings.fields(settings))
        .containsExactly(
            new Settings.Field("on", "", "A switch.", boolean.class, true, 0, Double.MAX_VALUE),
            new Settings.Field("mix share", "Heading", "A share.", double.class, 0.5, 0, 1));
    assertThat(Settings.with(settings, "mix share", 0.25))
        .isEqualTo(new Outer(true, new Inner(0.25)));
  }

  @ParameterizedTest
  @ValueSource(doubles = {-0.1, 1.1, Double.NaN})
  void aValueOutOfRangeIsRefused(double value) {
    assertThatThrownBy(() -> Settings.with(settings, "mix share", value))
        .hasMessageStartingWith("mix share must be from 0 to 1");
  }
}
