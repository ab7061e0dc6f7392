<?xml version="1.0" encoding="UTF-8"?>
<!-- Packs the assembled application and the splat plugin's modules. -->
<project xmlns:if="ant:if" xmlns:unless="ant:unless" default="packages">
  <property name="app" location="target/stipple"/>
  <property name="out" location="../target/packages"/>
  <property name="programs" value="bin/stipple launcher/stipple platform/lib/nbexec"/>

  <macrodef name="application-zip">
    <attribute name="name"/>
    <attribute name="without"/>
    <sequential>
      <zip destfile="${out}/@{name}.zip">
        <zipfileset prefix="@{name}" dir="${app}" excludes="${programs} cache/** @{without}"/>
        <zipfileset prefix="@{name}" dir="${app}" includes="${programs}" filemode="755"/>
        <zipfileset prefix="@{name}" dir=".." includes="LICENSE NOTICE README.md CHANGELOG.md docs/**"/>
      </zip>
    </sequential>
  </macrodef>

  <target name="packages">
    <available property="viewer" file="../gs-plugin/page/target/classes/org/stipple/gs/page/page.html"/>
    <fail unless="viewer" message="The packages must have the viewer of exported pages. Install npm, and build again."/>
    <delete dir="${out}"/>

    <application-zip name="stipple-${version}" without=""/>
    <application-zip name="stipple-host-${version}" without="splats/**"/>
    <copy todir="${out}/splat-plugin" flatten="true">
      <fileset dir=".." includes="gs-plugin/*/target/*-${version}.nbm kernels/*/target/*-${version}.nbm LICENSE NOTICE"/>
    </copy>
    <jar destfile="${out}/stipple-splat-node-${version}.jar">
      <zipfileset src="target/splat-node.jar"/>
      <metainf dir=".." includes="LICENSE NOTICE"/>
    </jar>

    <available property="debian" file="/usr/bin/dpkg-deb"/>
    <exec if:set="debian" executable="${basedir}/src/deb/build" failonerror="true">
      <env key="JAVA_HOME" value="${java.home}"/>
      <arg file="${out}/stipple-${version}.zip"/>
      <arg value="${version}"/>
      <arg file="${out}"/>
    </exec>
    <echo unless:set="debian" level="warning" message="The Debian package is left out: there is no dpkg-deb."/>
  </target>
</project>
