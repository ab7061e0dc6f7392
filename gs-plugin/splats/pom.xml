<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stipple</groupId>
    <artifactId>gs-plugin</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>splats</artifactId>
  <packaging>nbm</packaging>
  <name>Stipple Splats</name>
  <description>The splat layer and its file formats.</description>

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
      <groupId>org.ngengine</groupId>
      <artifactId>image-webp-decoder</artifactId>
      <version>1.3.0</version>
    </dependency>
    <dependency>
      <groupId>com.github.usefulness</groupId>
      <artifactId>webp-imageio</artifactId>
      <version>0.11.0</version>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
      <version>1.6.0-3</version>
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
            <publicPackage>org.stipple.gs.splats.**</publicPackage>
          </publicPackages>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
