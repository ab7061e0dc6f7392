<?xml version="1.0" encoding="UTF-8"?>
<!-- Compiles the kernels if there is an nvcc: the one that -Dnvcc names, or else the PATH's. -->
<project xmlns:if="ant:if" xmlns:unless="ant:unless" default="fatbin">
  <property name="nvcc" value="nvcc"/>
  <property name="shipped" location="target/classes/org/stipple/kernels/cuda"/>

  <target name="find">
    <delete file="${shipped}/kernels.fatbin"/>
    <property environment="env"/>
    <condition property="present">
      <or>
        <available file="${nvcc}" type="file"/>
        <available file="${nvcc}" type="file" filepath="${env.PATH}"/>
        <available file="${nvcc}.exe" type="file" filepath="${env.PATH};${env.Path}"/>
      </or>
    </condition>
    <exec if:set="present" executable="${nvcc}" outputproperty="version">
      <arg value="--version"/>
    </exec>
    <loadresource property="toolkit" quiet="true" failonerror="false">
      <string value="${version}"/>
      <filterchain>
        <tokenfilter delimoutput="">
          <containsregex pattern=".*release (1[2-9]|[2-9]\d)\..*" replace="\1"/>
        </tokenfilter>
      </filterchain>
    </loadresource>
    <echo unless:set="toolkit" level="warning" message="CUDA is left out: there is no nvcc 12 or later."/>
  </target>

  <target name="fatbin" depends="find" if="toolkit">
    <checksum totalproperty="sources" algorithm="SHA-1" todir="target/checksums" forceoverwrite="true">
      <fileset dir="src/main/cuda"/>
    </checksum>
    <checksum property="recipe" algorithm="SHA-1" file="fatbin.xml"/>
    <loadresource property="release">
      <string value="${version}"/>
      <filterchain>
        <tokenfilter delimoutput="">
          <containsregex pattern=".*, V([\d.]+).*" replace="\1"/>
        </tokenfilter>
      </filterchain>
    </loadresource>
    <property name="cached" location="target/fatbin/${release}-${recipe}-${sources}"/>
    <available property="current" file="${cached}"/>
    <exec executable="${nvcc}" outputproperty="codes">
      <arg value="--list-gpu-code"/>
    </exec>
    <condition property="blackwell">
      <contains string="${codes}" substring="sm_120"/>
    </condition>
    <mkdir dir="target/fatbin"/>
    <!-- Uncompressed, so that the host can find the stamp; the jar compresses it anyway. -->
    <exec unless:set="current" executable="${nvcc}" failonerror="true">
      <arg line="-fatbin -std=c++17 -O3 --use_fast_math --threads 0 --no-compress -allow-unsupported-compiler"/>
      <arg line="-Xptxas --warn-on-spills,--warn-on-local-memory-usage"/>
      <arg line="-gencode arch=compute_75,code=[sm_75,compute_75] -gencode arch=compute_80,code=[sm_80,sm_86,sm_89]"/>
      <arg line="-gencode arch=compute_90,code=sm_90"/>
      <arg if:set="blackwell" line="-gencode arch=compute_100,code=sm_100 -gencode arch=compute_120,code=sm_120"/>
      <arg value="-DSOURCE_STAMP=sources_${sources}"/>
      <arg value="-o"/>
      <arg file="target/fatbin/partial"/>
      <arg file="src/main/cuda/kernels.cu"/>
    </exec>
    <move unless:set="current" file="target/fatbin/partial" tofile="${cached}"/>
    <copy file="${cached}" tofile="${shipped}/kernels.fatbin"/>
    <echo file="${shipped}/kernels.properties">stamp=sources_${sources}
toolkit=${toolkit}
</echo>
  </target>
</project>
