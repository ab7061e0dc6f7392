<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE filesystem PUBLIC "-//NetBeans//DTD Filesystem 1.2//EN" "http://www.netbeans.org/dtds/filesystem-1_2.dtd">
<filesystem>
  <folder name="Menu">
    <folder name="Splats">
      <attr name="displayName" stringvalue="Spl&amp;ats"/>
      <attr name="position" intvalue="450"/>
      <folder name="Overrule">
        <attr name="position" intvalue="240"/>
      </folder>
    </folder>
  </folder>
</filesystem>
