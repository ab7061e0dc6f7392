package org.stipple.gs.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import org.stipple.cli.Stipple;
import org.stipple.cli.Terminal;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One command line's outcome. */
record Run(int exit, String out, String err) {
  static Run run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Stipple.run(
            new Terminal(new PrintWriter(out), new PrintWriter(err), false),
            Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    // How many lines of progress there are depends on the machine's speed.
    return new Run(exit, out.toString(), err.toString().replaceAll("(?m)^\\[[#-]+\\].*\\R", ""));
  }

  JsonNode json() {
    assertThat(exit).as(err).isZero();
    return JsonMapper.shared().readTree(out);
  }
}
