package org.stipple.editor.api;

import javax.swing.JComponent;
import org.openide.explorer.propertysheet.PropertySheet;
import org.openide.nodes.AbstractNode;
import org.openide.nodes.Children;
import org.openide.nodes.Node;
import org.openide.nodes.PropertySupport;
import org.openide.nodes.Sheet;
import org.openide.util.Exceptions;
import org.stipple.scene.Settings;

/** A property sheet that edits a settings record. */
public final class SettingsSheet<R extends Record> {
  private final PropertySheet sheet = new PropertySheet();
  private R settings;
  private Runnable listener = () -> {};

  public SettingsSheet(R settings) {
    this.settings = settings;
    sheet.setNodes(new Node[] {node()});
  }

  public JComponent component() {
    return sheet;
  }

  public R get() {
    return settings;
  }

  /** Is told after the user has changed a setting. */
  public void onChange(Runnable next) {
    listener = next;
  }

  /** The rows stay, since the sheet takes new ones late and then drops what is being typed. */
  public void set(R next) {
    settings = next;
    sheet.repaint();
  }

  private Node node() {
    Sheet rows = new Sheet();
    for (Settings.Field field : Settings.fields(settings)) {
      String heading = field.heading().isEmpty() ? "General" : field.heading();
      if (rows.get(heading) == null) {
        Sheet.Set set = new Sheet.Set();
        set.setName(heading);
        rows.put(set);
      }
      rows.get(heading).put(property(field, field.type()));
    }
    AbstractNode node =
        new AbstractNode(Children.LEAF) {
          @Override
          protected Sheet createSheet() {
            return rows;
          }
        };
    node.setName("Settings");
    node.setShortDescription("Select a setting to see what it does.");
    return node;
  }

  private <T> Node.Property<T> property(Settings.Field field, Class<T> type) {
    String label = field.label();
    return new PropertySupport.ReadWrite<>(field.name(), type, label, field.help()) {
      @Override
      @SuppressWarnings("unchecked") // A primitive's class cannot cast its box.
      public T getValue() {
        return (T)
            Settings.fields(settings).stream()
                .filter(now -> now.name().equals(field.name()))
                .findFirst()
                .orElseThrow()
                .value();
      }

      @Override
      public void setValue(T value) {
        try {
          settings = Settings.with(settings, field.name(), value);
        } catch (IllegalArgumentException e) {
          throw Exceptions.attachLocalizedMessage(e, e.getMessage());
        }
        listener.run();
      }
    };
  }
}
