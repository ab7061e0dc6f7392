<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stipple</groupId>
    <artifactId>stipple</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>branding</artifactId>
  <packaging>nbm</packaging>
  <name>Stipple Branding</name>
  <description>The application's name, icon, splash and look.</description>
</project>
