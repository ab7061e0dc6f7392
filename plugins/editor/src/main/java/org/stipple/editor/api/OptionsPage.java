package org.stipple.editor.api;

import java.beans.PropertyChangeListener;
import org.netbeans.spi.options.OptionsPanelController;
import org.openide.util.HelpCtx;

/** A page in Tools, Options that is always valid, and changes nothing until it is applied. */
public abstract class OptionsPage extends OptionsPanelController {
  @Override
  public void cancel() {}

  @Override
  public boolean isValid() {
    return true;
  }

  @Override
  public HelpCtx getHelpCtx() {
    return HelpCtx.DEFAULT_HELP;
  }

  @Override
  public void addPropertyChangeListener(PropertyChangeListener listener) {}

  @Override
  public void removePropertyChangeListener(PropertyChangeListener listener) {}
}
