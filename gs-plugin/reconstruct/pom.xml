<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stipple</groupId>
    <artifactId>gs-plugin</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>reconstruct</artifactId>
  <packaging>nbm</packaging>
  <name>Stipple Reconstruct</name>
  <description>Runs an installed tool that finds cameras and points in bare photos or a video.</description>

  <dependencies>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>scene</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>formats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>capture</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>scene</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.netbeans.utilities</groupId>
        <artifactId>nbm-maven-plugin</artifactId>
        <configuration>
          <publicPackages>
            <publicPackage>org.stipple.gs.reconstruct</publicPackage>
          </publicPackages>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
