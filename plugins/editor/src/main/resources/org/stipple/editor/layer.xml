<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE filesystem PUBLIC "-//NetBeans//DTD Filesystem 1.2//EN" "http://www.netbeans.org/dtds/filesystem-1_2.dtd">
<filesystem>
  <folder name="Shortcuts">
    <file name="D-Z.shadow">
      <attr name="originalFile" stringvalue="Actions/Edit/org-openide-actions-UndoAction.instance"/>
    </file>
    <file name="D-Y.shadow">
      <attr name="originalFile" stringvalue="Actions/Edit/org-openide-actions-RedoAction.instance"/>
    </file>
    <file name="DS-Z.shadow">
      <attr name="originalFile" stringvalue="Actions/Edit/org-openide-actions-RedoAction.instance"/>
    </file>
  </folder>
  <folder name="Toolbars">
    <folder name="Work">
      <attr name="position" intvalue="10"/>
    </folder>
  </folder>
  <folder name="Windows2">
    <folder name="Modes">
      <file name="layers.wsmode" url="layers.wsmode"/>
    </folder>
  </folder>
</filesystem>
