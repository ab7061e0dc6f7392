package org.stipple.editor.api;

import java.util.prefs.Preferences;
import org.openide.util.NbPreferences;
import org.stipple.scene.Setting;
import org.stipple.scene.Settings;
import org.stipple.viewport.Viewport;

/** What the user has set for good, in Tools, Options. */
public record Options(
    @Setting("Viewport") Viewport.Display display,
    @Setting(value = "Share of Java's memory that undo may take, in percent.", min = 1, max = 75)
        int undoMemory) {
  private static Options current = stored();

  public static Options current() {
    return current;
  }

  /** Stores them, and puts them into effect. */
  public static void set(Options next) {
    current = next;
    Settings.fields(next)
        .forEach(field -> preferences().put(field.name(), field.value().toString()));
    Viewer.viewport().setDisplay(next.display);
    Workspace.get()
        .document()
        .limitHistory(Runtime.getRuntime().maxMemory() / 100 * next.undoMemory);
    Workspace.get().changed();
  }

  private static Options stored() {
    Options options = new Options(Viewport.Display.DEFAULT, 25);
    for (Settings.Field field : Settings.fields(options)) {
      options =
          Settings.with(
              options,
              field.name(),
              field.value() instanceof Boolean usual
                  ? (Object) preferences().getBoolean(field.name(), usual)
                  : (Object)
                      (int)
                          Math.clamp(
                              preferences().getInt(field.name(), (int) field.value()),
                              field.min(),
                              field.max()));
    }
    return options;
  }

  private static Preferences preferences() {
    return NbPreferences.forModule(Options.class);
  }
}
