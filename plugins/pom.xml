<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stipple</groupId>
    <artifactId>stipple</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>plugins</artifactId>
  <packaging>pom</packaging>
  <name>Stipple host editor</name>

  <modules>
    <module>scene</module>
    <module>formats</module>
    <module>cli</module>
    <module>jme</module>
    <module>viewport</module>
    <module>editor</module>
  </modules>
</project>
