package org.stipple.formats.project;

import java.nio.file.Path;
import java.util.List;
import org.stipple.scene.Scene;
import org.stipple.scene.StippleException;

/** Some of a project cannot be read. The rest is here for whoever wants it. */
public final class DamagedProject extends StippleException {
  private final transient Project intact;
  private final String damage;

  DamagedProject(Path file, List<String> faults, Project intact) {
    this(describe(file, faults, intact.scene()), intact);
  }

  private DamagedProject(String damage, Project intact) {
    super(
        damage
            + (intact.scene().groups().isEmpty()
                ? ""
                : " The editor can open those, and 'stipple convert --salvage' saves them."));
    this.damage = damage;
    this.intact = intact;
  }

  public Project intact() {
    return intact;
  }

  /** What is damaged and what is intact, with no advice. */
  public String damage() {
    return damage;
  }

  private static String describe(Path file, List<String> faults, Scene rest) {
    return file
        + ": the project is damaged in "
        + some(faults)
        + ". "
        + (rest.groups().isEmpty()
            ? "No layer is intact."
            : "Intact: " + some(rest.items().map(rest::fullName).toList()) + ".");
  }

  private static String some(List<String> names) {
    return String.join("; ", names.subList(0, Math.min(12, names.size())))
        + (names.size() > 12 ? "; and " + (names.size() - 12) + " more" : "");
  }
}
