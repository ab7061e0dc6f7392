<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stipple</groupId>
    <artifactId>kernels</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>kernels-cpu</artifactId>
  <packaging>nbm</packaging>
  <name>Stipple CPU Kernels</name>
  <description>Training and rendering with the Vector API on all cores.</description>

  <dependencies>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>kernels-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-simple</artifactId>
      <version>0.46.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
