<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE filesystem PUBLIC "-//NetBeans//DTD Filesystem 1.2//EN" "http://www.netbeans.org/dtds/filesystem-1_2.dtd">
<!-- Hides the platform's menu items and toolbars that serve a text editor. -->
<filesystem>
  <folder name="Menu">
    <file name="GoTo_hidden"/>
    <folder name="File">
      <file name="org-openide-actions-PageSetupAction.shadow_hidden"/>
      <file name="org-openide-actions-PrintAction.shadow_hidden"/>
      <file name="org-openide-actions-SaveAction.shadow_hidden"/>
      <file name="org-openide-actions-SaveAllAction.shadow_hidden"/>
      <file name="org-openide-actions-SaveAsAction.shadow_hidden"/>
    </folder>
    <folder name="Edit">
      <file name="org-openide-actions-CopyAction.shadow_hidden"/>
      <file name="org-openide-actions-CutAction.shadow_hidden"/>
      <file name="org-openide-actions-DeleteAction.shadow_hidden"/>
      <file name="org-openide-actions-FindAction.shadow_hidden"/>
      <file name="org-openide-actions-PasteAction.shadow_hidden"/>
      <file name="org-openide-actions-ReplaceAction.shadow_hidden"/>
    </folder>
    <folder name="Tools">
      <file name="org-openide-actions-ToolsAction.shadow_hidden"/>
      <file name="org-netbeans-modules-options-OptionsWindowAction-separatorBefore.instance_hidden"/>
      <file name="Separator1.instance_hidden"/>
      <file name="Separator2.instance_hidden"/>
    </folder>
    <folder name="View">
      <file name="org-netbeans-core-actions-LogAction.shadow_hidden"/>
      <file name="ShowEditorOnlyAction.shadow_hidden"/>
      <file name="org-netbeans-core-windows-actions-ToolbarsListAction.shadow_hidden"/>
    </folder>
    <folder name="Window">
      <file name="CloseAllButThisAction.shadow_hidden"/>
      <file name="CloseAllDocumentsAction.shadow_hidden"/>
      <file name="DocumentsAction.shadow_hidden"/>
      <file name="GroupsMenuAction.shadow_hidden"/>
      <file name="SwitchToRecentDocumentAction.shadow_hidden"/>
      <file name="Tools_hidden"/>
      <file name="Web_hidden"/>
    </folder>
    <folder name="Help">
      <file name="shortcuts.xml_hidden"/>
    </folder>
  </folder>
  <folder name="OptionsDialog">
    <file name="General.instance_hidden"/>
  </folder>
  <folder name="Toolbars">
    <file name="Clipboard_hidden"/>
    <file name="File_hidden"/>
    <file name="Memory_hidden"/>
  </folder>
</filesystem>
