package org.stipple.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.stipple.scene.Probe;
import org.stipple.scene.Services;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code stipple doctor}. */
@Command(name = "doctor", description = "Say what works on this machine, and why not.")
public final class DoctorCommand implements Subcommand {
  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Override
  public void run(Terminal terminal) {
    Map<String, Object> report = new LinkedHashMap<>();
    for (Probe probe : Services.all(Probe.class)) {
      Probe.Result result = probe.run();
      Map<String, Object> facts = new TreeMap<>(result.facts());
      facts.put("available", result.works());
      facts.put("reason", result.summary());
      report.put(probe.name(), facts);
      if (!json) {
        terminal.print(
            "%-7s %-4s %s", probe.name(), result.works() ? "ok" : "no", result.summary());
      }
    }
    if (json) {
      terminal.printJson(report);
    }
  }
}
