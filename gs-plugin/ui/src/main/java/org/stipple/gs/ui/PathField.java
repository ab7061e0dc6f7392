package org.stipple.gs.ui;

import java.awt.BorderLayout;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import org.stipple.editor.api.FileDialogs;

/** A path to type, with a button to browse for it. */
final class PathField {
  private final JTextField field = new JTextField(24);
  private final JPanel row = new JPanel(new BorderLayout(4, 0));

  /** {@code mode} is one of {@link JFileChooser}'s selection modes. */
  PathField(String name, int mode, Runnable changed) {
    field.setName(name);
    field.getAccessibleContext().setAccessibleName(name);
    field
        .getDocument()
        .addDocumentListener(
            new DocumentListener() {
              @Override
              public void insertUpdate(DocumentEvent event) {
                changed.run();
              }

              @Override
              public void removeUpdate(DocumentEvent event) {
                changed.run();
              }

              @Override
              public void changedUpdate(DocumentEvent event) {}
            });
    JButton browse = new JButton("Browse...");
    browse.addActionListener(
        _ ->
            FileDialogs.open(name, "Choose", mode)
                .ifPresent(path -> field.setText(path.toString())));
    row.add(field);
    row.add(browse, BorderLayout.EAST);
  }

  JComponent component() {
    return row;
  }

  String text() {
    return field.getText();
  }

  void setText(String text) {
    field.setText(text);
  }
}
