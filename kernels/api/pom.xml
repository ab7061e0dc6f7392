<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stipple</groupId>
    <artifactId>kernels</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>kernels-api</artifactId>
  <packaging>nbm</packaging>
  <name>Stipple Kernels API</name>
  <description>What a training back end must do.</description>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.netbeans.utilities</groupId>
        <artifactId>nbm-maven-plugin</artifactId>
        <configuration>
          <publicPackages>
            <publicPackage>org.stipple.kernels.api</publicPackage>
          </publicPackages>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
