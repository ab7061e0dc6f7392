package org.stipple.application;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Whom each module may use. It may also use whom those may. */
  private static final Map<String, List<String>> USES =
      Map.ofEntries(
          Map.entry("scene", List.of()),
          Map.entry("formats", List.of("scene")),
          Map.entry("viewport", List.of("scene")),
          Map.entry("cli", List.of("formats")),
          Map.entry("editor", List.of("formats", "viewport")),
          Map.entry("kernels.api", List.of()),
          Map.entry("kernels.cpu", List.of("kernels.api")),
          Map.entry("kernels.cuda", List.of("kernels.api")),
          Map.entry("gs.splats", List.of("formats")),
          Map.entry("gs.capture", List.of("formats")),
          Map.entry("gs.reconstruct", List.of("gs.capture")),
          Map.entry("gs.bayes", List.of("gs.capture")),
          Map.entry("gs.stereo", List.of("scene")),
          Map.entry("gs.training", List.of("gs.bayes", "gs.stereo", "gs.splats", "kernels.api")),
          Map.entry("gs.render", List.of("gs.splats", "viewport")),
          Map.entry("gs.page", List.of("gs.splats", "gs.capture")),
          Map.entry("gs.commands", List.of("gs.training", "gs.reconstruct", "cli")),
          Map.entry(
              "gs.ui", List.of("gs.training", "gs.reconstruct", "gs.render", "gs.page", "editor")));

  private static JavaClasses classes;

  @BeforeAll
  static void importModules() throws IOException {
    List<JarFile> jars = new ArrayList<>();
    for (String cluster : List.of("stipple", "splats")) {
      for (Path jar : Installed.jars(cluster + "/modules")) {
        jars.add(new JarFile(jar.toFile()));
      }
    }
    classes = new ClassFileImporter().importJars(jars);
  }

  private static Stream<String> reachable(String module) {
    return Stream.concat(
        Stream.of(module), USES.get(module).stream().flatMap(ArchitectureTest::reachable));
  }

  private static String[] packages(Stream<String> modules) {
    return modules.map(module -> "org.stipple." + module + "..").toArray(String[]::new);
  }

  @Test
  void everyClassIsInAKnownModule() {
    noClasses().should().resideOutsideOfPackages(packages(USES.keySet().stream())).check(classes);
  }

  @Test
  void modulesUseOnlyWhomTheyMay() {
    for (String module : USES.keySet()) {
      String[] forbidden =
          packages(
              USES.keySet().stream().filter(other -> reachable(module).noneMatch(other::equals)));
      noClasses()
          .that()
          .resideInAnyPackage(packages(Stream.of(module)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(forbidden)
          .check(classes);
    }
  }

  @Test
  void onlyWindowsUseNetBeans() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(Stream.of("editor", "gs.ui")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.netbeans..", "org.openide..")
        .check(classes);
  }

  @Test
  void plainModulesUseNeitherSwingNorTheEngine() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(Stream.of("editor", "gs.ui", "viewport", "gs.render")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javax.swing..", "com.jme3..", "org.lwjgl..")
        .check(classes);
  }

  @Test
  void noTwoActionsShareAKey() throws IOException {
    List<String> keys = new ArrayList<>();
    for (String module : List.of("plugins/editor", "gs-plugin/ui")) {
      try (Stream<Path> files = Files.walk(Installed.CHECKOUT.resolve(module + "/src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          Pattern.compile("path = \"Shortcuts\", name = \"(\\S+)\"")
              .matcher(Files.readString(file))
              .results()
              .forEach(match -> keys.add(match.group(1)));
        }
      }
    }

    assertThat(keys).hasSizeGreaterThan(30).doesNotHaveDuplicates();
  }
}
