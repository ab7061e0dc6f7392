<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stipple</groupId>
    <artifactId>stipple</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>kernels</artifactId>
  <packaging>pom</packaging>
  <name>Stipple kernels</name>

  <modules>
    <module>api</module>
    <module>cpu</module>
    <module>cuda</module>
  </modules>

  <properties>
    <cluster>splats</cluster>
    <essential>false</essential>
  </properties>
</project>
