<?xml version="1.0" encoding="UTF-8"?>
<!-- Finishes the application that the NetBeans plugin has assembled. -->
<project default="finish">
  <property name="app" location="target/stipple"/>
  <property name="ext" location="${app}/stipple/modules/ext"/>

  <target name="finish">
    <!-- ./stipple takes the list of clusters as the sign of a whole build, so it is written last. -->
    <delete file="${app}/etc/stipple.clusters"/>

    <!-- The platform's launchers start only the window. The command takes their place. -->
    <move file="${app}/bin" tofile="${app}/launcher"/>
    <copy todir="${app}">
      <fileset dir="src/main/home"/>
    </copy>
    <copy file="../.mvn/find-jdk.sh" todir="${app}/launcher"/>
    <!-- Running out of memory would write the whole heap into the user's folder. -->
    <replace file="${app}/platform/lib/nbexec" token=" -XX:+HeapDumpOnOutOfMemoryError" failOnNoReplacements="true"/>
    <chmod perm="755" dir="${app}" includes="bin/stipple launcher/stipple platform/lib/nbexec"/>

    <exec executable="${java.home}/bin/java" failonerror="true">
      <arg line="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC src/build/Cacheable.java"/>
      <arg file="${ext}/org.stipple.cli/info-picocli/picocli.jar"/>
      <arg file="${ext}/org.stipple.scene/org-joml/joml.jar"/>
      <arg file="${ext}/org.stipple.formats/org-jmonkeyengine/drako.jar"/>
    </exec>
    <exec executable="${app}/bin/stipple" osfamily="unix">
      <env key="JAVA_HOME" value="${java.home}"/>
      <env key="HOME" file="target"/>
      <arg value="--warm-up"/>
    </exec>

    <echo file="${app}/etc/stipple.clusters" message="platform${line.separator}stipple${line.separator}splats${line.separator}"/>
  </target>
</project>
