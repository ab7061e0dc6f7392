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
    <folder name="QuickSearch">
      <attr name="position" intvalue="900"/>
      <file name="org-netbeans-modules-quicksearch-QuickSearchAction.shadow">
        <attr name="originalFile" stringvalue="Actions/Edit/org-netbeans-modules-quicksearch-QuickSearchAction.instance"/>
      </file>
    </folder>
  </folder>
  <folder name="Menu">
    <folder name="Select">
      <attr name="displayName" stringvalue="&amp;Select"/>
      <attr name="position" intvalue="320"/>
    </folder>
    <folder name="Layer">
      <attr name="displayName" stringvalue="&amp;Layer"/>
      <attr name="position" intvalue="340"/>
    </folder>
    <folder name="Points">
      <attr name="displayName" stringvalue="&amp;Points"/>
      <attr name="position" intvalue="360"/>
    </folder>
  </folder>
  <folder name="Windows2">
    <folder name="Modes">
      <file name="outliner.wsmode" url="outliner.wsmode"/>
      <file name="details.wsmode" url="details.wsmode"/>
      <file name="side.wsmode" url="side.wsmode"/>
      <file name="strip.wsmode" url="strip.wsmode"/>
    </folder>
  </folder>
</filesystem>
