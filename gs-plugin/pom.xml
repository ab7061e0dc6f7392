<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stipple</groupId>
    <artifactId>stipple</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>gs-plugin</artifactId>
  <packaging>pom</packaging>
  <name>Stipple splat plugin</name>

  <modules>
    <module>splats</module>
    <module>capture</module>
    <module>reconstruct</module>
    <module>bayes</module>
    <module>stereo</module>
    <module>training</module>
    <module>render</module>
    <module>page</module>
    <module>commands</module>
    <module>ui</module>
  </modules>

  <properties>
    <cluster>splats</cluster>
    <essential>false</essential>
  </properties>
</project>
