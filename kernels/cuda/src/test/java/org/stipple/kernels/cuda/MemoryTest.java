package org.stipple.kernels.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.stipple.kernels.api.DeviceException;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.contract.Problem;
import org.stipple.kernels.contract.Tested;

/** These count on having the device to themselves. */
@Tag("stand-in")
class MemoryTest {
  private static Context context() {
    return ((CudaDevice) Tested.device()).context();
  }

  @SuppressWarnings("restricted")
  private static int waits() throws Throwable {
    return (int)
        Linker.nativeLinker()
            .downcallHandle(
                SymbolLookup.libraryLookup("libcuda.so.1", Arena.global())
                    .findOrThrow("standInWaits"),
                FunctionDescriptor.of(ValueLayout.JAVA_INT))
            .invokeExact();
  }

  @Test
  void theHostDoesNotWaitForStepsNorDoesAPreviewRunThem() throws Throwable {
    Problem problem = new Problem(1, 50, 20, 20, 0);
    try (Session session = problem.open(Tested.device())) {
      session.step(problem.step(1, 0, 0, false));
      Supplier<float[][]> preview = session.snapshot(1);
      int before = waits();

      for (int step = 2; step < 12; step++) {
        session.step(problem.step(step, 0, step % 2, false));
      }
      assertThat(waits()).isEqualTo(before);

      var _ = preview.get();
      assertThat(waits()).as("only the copy itself").isEqualTo(before + 1);
    }
  }

  @Test
  void theBudgetFollowsFreeMemoryAndCanBeReached() {
    Problem problem = new Problem(2, 500, 20, 20, 3);
    try (Session session = problem.open(Tested.device());
        Queue hog = new Queue(context())) {
      int plenty = session.capacity();
      hog.buffer().reserve(context().spareBytes() - 5_000_000);
      int few = session.capacity();
      assertThat(few).isBetween(4000, 6000).isLessThan(plenty / 100);

      session.gather(IntStream.range(0, few).map(row -> row % 500).toArray(), new boolean[few]);
      session.step(problem.step(1, 0, 0, false));
      var _ = session.snapshot(problem.layout.parameters());

      assertThat(context().spareBytes()).isBetween(0L, 1_000_000L);
    }
  }

  @Test
  void runningOutIsSaidPlainlyAndEverythingIsGivenBack() {
    Problem problem = new Problem(3, 500, 20, 20, 3);
    long before = context().spareBytes();

    assertThatThrownBy(() -> Tested.device().open(problem.layout, 2_700_000, List.of()))
        .isInstanceOf(DeviceException.class)
        .hasMessage("The GPU ran out of memory.");
    try (Session session = problem.open(Tested.device())) {
      session.step(problem.step(1, 0, 0, false));
      assertThat(session.deviceBytes()).isEqualTo(before - context().spareBytes());
      assertThatThrownBy(() -> session.gather(new int[4_000_000], new boolean[4_000_000]))
          .hasMessage("The GPU ran out of memory.");
    }

    assertThat(context().spareBytes()).isEqualTo(before);
  }
}
