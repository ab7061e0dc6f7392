package org.stipple.kernels.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stipple.kernels.api.Backend;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;

class RepeatabilityTest {
  /** The back end as another class loader makes it, with its own vector width. */
  private static Backend withVectorBits(int bits) throws ReflectiveOperationException {
    URL classes = CpuBackend.class.getProtectionDomain().getCodeSource().getLocation();
    ClassLoader allButKernels =
        new ClassLoader(RepeatabilityTest.class.getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith(CpuBackend.class.getPackageName())) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        };
    System.setProperty("stipple.vectorBits", Integer.toString(bits));
    try {
      Backend backend =
          (Backend)
              new URLClassLoader(new URL[] {classes}, allButKernels)
                  .loadClass(CpuBackend.class.getName())
                  .getConstructor()
                  .newInstance();
      assertThat(backend.description()).contains(bits + "-bit");
      return backend;
    } finally {
      System.clearProperty("stipple.vectorBits");
    }
  }

  private static float[][] train(Problem problem, Backend backend, int steps) {
    try (Session session = problem.open(backend)) {
      for (int step = 1; step <= steps; step++) {
        session.step(problem.step(step, 0.01f, 0.1f, true));
      }
      return Stream.concat(
              IntStream.range(0, problem.layout.planes()).mapToObj(session::read),
              Stream.of(session.readPose(0)))
          .toArray(float[][]::new);
    }
  }

  @Test
  void everyVectorWidthGivesTheSameStep() throws ReflectiveOperationException {
    Problem problem = new Problem(7, 300, 75, 41, 3);
    float[][] narrow = train(problem, withVectorBits(128), 1);
    for (int bits : new int[] {256, 512}) {
      float[][] wide = train(problem, withVectorBits(bits), 1);
      for (int plane = 0; plane < narrow.length; plane++) {
        assertThat(Problem.relativeError(wide[plane], narrow[plane]))
            .as("%d bits, plane %d", bits, plane)
            .isLessThan(1e-4);
      }
    }
  }

  @Test
  void neitherThreadsNorTheCompilerChangeABit() {
    Problem problem = new Problem(8, 900, 90, 100, 1);
    float[][] first = train(problem, new CpuBackend(1), 40);
    assertThat(train(problem, new CpuBackend(3), 40)).isDeepEqualTo(first);
    assertThat(first[0]).isNotEqualTo(problem.parameters[0]);
  }

  @Test
  void stateReadFromOneSessionContinuesInAnother() {
    Problem problem = new Problem(9, 200, 40, 40, 1);
    float[][] halfway = train(problem, new CpuBackend(), 3);
    try (Session session =
        new CpuBackend().open(problem.layout, problem.count(), List.of(problem.target))) {
      IntStream.range(0, problem.layout.planes())
          .forEach(plane -> session.write(plane, halfway[plane]));
      session.writePose(0, halfway[halfway.length - 1]);
      session.step(problem.step(4, 0.01f, 0.1f, true));
      assertThat(session.read(Layout.POSITION))
          .isEqualTo(train(problem, new CpuBackend(), 4)[Layout.POSITION]);
    }
  }

  @Test
  void gatherMovesEveryPlaneAndClearsTheMomentsOfFreshRows() {
    Problem problem = new Problem(10, 200, 40, 40, 1);
    try (Session session = problem.open(new CpuBackend())) {
      session.step(problem.step(1, 0.01f, 0, true));
      List<float[]> before =
          IntStream.range(0, problem.layout.planes()).mapToObj(session::read).toList();
      session.gather(new int[] {150, 3, 3}, new boolean[] {false, false, true});
      for (int plane = 0; plane < before.size(); plane++) {
        float[] old = before.get(plane);
        assertThat(session.read(plane))
            .containsExactly(old[150], old[3], problem.layout.isMoment(plane) ? 0 : old[3]);
      }
    }
  }
}
