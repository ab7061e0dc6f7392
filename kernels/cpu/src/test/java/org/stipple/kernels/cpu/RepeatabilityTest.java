package org.stipple.kernels.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.contract.Problem;

class RepeatabilityTest {
  /** The back end as another class loader makes it, with its own vector width. */
  private static Device withVectorBits(int bits) throws ReflectiveOperationException {
    URL classes = CpuDevice.class.getProtectionDomain().getCodeSource().getLocation();
    ClassLoader allButKernels =
        new ClassLoader(RepeatabilityTest.class.getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith(CpuDevice.class.getPackageName())) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        };
    System.setProperty("stipple.vectorBits", Integer.toString(bits));
    try {
      Device device =
          (Device)
              new URLClassLoader(new URL[] {classes}, allButKernels)
                  .loadClass(CpuDevice.class.getName())
                  .getConstructor()
                  .newInstance();
      assertThat(device.description()).contains(bits + "-bit");
      return device;
    } finally {
      System.clearProperty("stipple.vectorBits");
    }
  }

  @Test
  void everyVectorWidthGivesTheSameStep() throws ReflectiveOperationException {
    Problem problem = new Problem(7, 300, 75, 41, 3);
    float[][] narrow = problem.train(withVectorBits(128), 1);
    for (int bits : new int[] {256, 512}) {
      float[][] wide = problem.train(withVectorBits(bits), 1);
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
    float[][] first = problem.train(new CpuDevice(1), 40);
    assertThat(problem.train(new CpuDevice(3), 40)).isDeepEqualTo(first);
    assertThat(first[0]).isNotEqualTo(problem.parameters[0]);
  }

  @Test
  void stateReadFromOneSessionContinuesInAnother() {
    Problem problem = new Problem(9, 200, 40, 40, 1);
    float[][] halfway = problem.train(new CpuDevice(), 3);
    try (Session session =
        new CpuDevice().open(problem.layout, problem.count(), List.of(problem.target))) {
      IntStream.range(0, problem.layout.planes())
          .forEach(plane -> session.write(plane, halfway[plane]));
      session.writePose(0, halfway[halfway.length - 1]);
      session.step(problem.step(4, 0.01f, 0.1f, true));
      assertThat(session.read(Layout.POSITION))
          .isEqualTo(problem.train(new CpuDevice(), 4)[Layout.POSITION]);
    }
  }
}
