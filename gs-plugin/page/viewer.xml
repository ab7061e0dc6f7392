<?xml version="1.0" encoding="UTF-8"?>
<!-- Bundles the page's viewer if there is an npm, and only when its sources have changed. -->
<project xmlns:if="ant:if" xmlns:unless="ant:unless" default="viewer">
  <property environment="env"/>
  <property name="work" location="target/web"/>
  <property name="shipped" location="target/classes/org/stipple/gs/page/page.html"/>
  <condition property="npm" value="npm.cmd" else="npm">
    <os family="windows"/>
  </condition>
  <condition property="present">
    <available file="${npm}" type="file" filepath="${env.PATH}${path.separator}${env.Path}"/>
  </condition>
  <condition property="required" else="false">
    <istrue value="${env.CI}"/>
  </condition>
  <condition property="lint">
    <and>
      <isset property="present"/>
      <not>
        <istrue value="${quick}"/>
      </not>
    </and>
  </condition>

  <target name="find">
    <checksum totalproperty="sources" algorithm="SHA-1" todir="target/checksums" forceoverwrite="true">
      <fileset dir="src/main/web"/>
    </checksum>
    <checksum property="lock" algorithm="SHA-1" file="src/main/web/package-lock.json"/>
    <property name="cached" location="target/viewer/${sources}.html"/>
    <property name="linted" location="target/viewer/${sources}.linted"/>
    <!-- Only a build that lints installs the linter. -->
    <condition property="tools" value="--include=dev" else="--omit=dev">
      <isset property="lint"/>
    </condition>
    <property name="installed" location="${work}/node_modules/${lock}${tools}"/>
    <available property="isInstalled" file="${installed}"/>
    <condition property="due">
      <and>
        <isset property="present"/>
        <not>
          <and>
            <available file="${cached}"/>
            <or>
              <isfalse value="${lint}"/>
              <available file="${linted}"/>
            </or>
          </and>
        </not>
      </and>
    </condition>
    <!-- ./stipple builds again when it finds both this file and npm. -->
    <touch unless:set="present" file="target/no-npm" verbose="false"/>
    <delete if:set="present" file="target/no-npm"/>
  </target>

  <target name="install" depends="find" if="due">
    <sync todir="${work}" overwrite="true">
      <fileset dir="src/main/web"/>
      <preserveintarget includes="node_modules/**"/>
    </sync>
    <exec unless:set="isInstalled" executable="${npm}" dir="${work}" resultproperty="status">
      <arg line="ci ${tools} --ignore-scripts --no-audit --no-fund --fetch-retries=1 --loglevel=error"/>
    </exec>
    <property name="status" value="0"/>
    <condition property="ready">
      <equals arg1="${status}" arg2="0"/>
    </condition>
    <touch if:set="ready" file="${installed}" verbose="false"/>
  </target>

  <target name="bundle" depends="install" if="ready">
    <exec if:set="lint" executable="${npm}" dir="${work}" failonerror="true">
      <arg line="run --silent lint"/>
    </exec>
    <delete dir="target/viewer"/>
    <mkdir dir="target/viewer"/>
    <exec executable="node" dir="${work}" failonerror="${required}" failifexecutionfails="${required}">
      <arg value="bundle.js"/>
      <arg file="target/viewer/partial"/>
    </exec>
    <move file="target/viewer/partial" tofile="${cached}" failonerror="false" quiet="true"/>
    <touch if:set="lint" file="${linted}" verbose="false"/>
  </target>

  <target name="viewer" depends="bundle">
    <available property="built" file="${cached}"/>
    <copy if:set="built" file="${cached}" tofile="${shipped}"/>
    <delete unless:set="built" file="${shipped}"/>
    <property name="lack" value="The viewer of exported pages is left out: npm is missing, or could not fetch and bundle it."/>
    <fail if:true="${required}" unless="built" message="${lack}"/>
    <echo unless:set="built" level="warning" message="${lack}"/>
  </target>
</project>
