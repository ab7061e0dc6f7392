package org.stipple.gs.ui;

import java.awt.Component;
import java.awt.Dimension;
import java.awt.Font;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JTextArea;
import org.jspecify.annotations.Nullable;
import org.netbeans.spi.options.OptionsPanelController;
import org.openide.util.Lookup;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.OptionsPage;
import org.stipple.editor.api.Widgets;
import org.stipple.gs.reconstruct.Tool;
import org.stipple.gs.reconstruct.Toolbox;
import org.stipple.scene.StippleException;

/** The page in Tools, Options that says where the reconstruction tools are. */
@OptionsPanelController.SubRegistration(displayName = "Reconstruction")
public final class ToolOptions extends OptionsPage {
  private final Map<String, PathField> fields = new HashMap<>();
  private final Map<Tool, JTextArea> findings = new EnumMap<>(Tool.class);
  private Map<String, String> stored = Map.of();
  private @Nullable JComponent page;

  @Override
  public void update() {
    var _ = page();
    try {
      stored = Toolbox.current().settings();
    } catch (StippleException e) {
      Messages.status("Cannot read the tools' settings. " + e.getMessage());
    }
    fields.forEach((key, field) -> field.setText(stored.getOrDefault(key, "")));
    look();
  }

  @Override
  public void applyChanges() {
    if (isChanged()) {
      try {
        Toolbox.of(typed()).save();
        stored = typed();
      } catch (StippleException e) {
        Messages.error("Options", String.valueOf(e.getMessage()));
      }
    }
  }

  @Override
  public boolean isChanged() {
    return page != null && !typed().equals(stored);
  }

  @Override
  public JComponent getComponent(Lookup lookup) {
    return page();
  }

  private Map<String, String> typed() {
    return fields.entrySet().stream()
        .filter(entry -> !entry.getValue().text().isBlank())
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().text()));
  }

  private void look() {
    Toolbox toolbox = Toolbox.of(typed());
    findings.forEach(
        (tool, finding) -> {
          try {
            finding.setText("Found: " + String.join(" ", toolbox.find(tool).command()));
          } catch (StippleException | InvalidPathException e) {
            finding.setText(
                String.valueOf(e.getMessage()).replaceFirst("\\. (Install it|Correct that).*", ""));
          }
        });
  }

  private JComponent page() {
    if (page == null) {
      List<Component> parts = new ArrayList<>();
      parts.add(
          Widgets.label(
              "Where a field is empty, the PATH is searched. The command line uses these settings too."));
      for (Tool tool : Tool.values()) {
        JLabel title =
            Widgets.label(tool.title() + (tool == Tool.MAST3R ? " (non-commercial use only)" : ""));
        title.setFont(title.getFont().deriveFont(Font.BOLD));
        parts.add(title);
        parts.add(
            tool.isNetwork()
                ? Widgets.form(
                    List.of("Folder", "Python"),
                    List.of(field(tool.key()), field(tool.pythonKey())))
                : Widgets.form(List.of("Program"), List.of(field(tool.key()))));
        parts.add(findings.computeIfAbsent(tool, _ -> Widgets.paragraph("")));
      }
      page = Widgets.scrolling(Widgets.column(6, parts.toArray(Component[]::new)));
      page.setPreferredSize(new Dimension(600, 380));
    }
    return page;
  }

  private JComponent field(String key) {
    return fields
        .computeIfAbsent(
            key, _ -> new PathField(key, JFileChooser.FILES_AND_DIRECTORIES, this::look))
        .component();
  }
}
