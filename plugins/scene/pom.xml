<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stipple</groupId>
    <artifactId>plugins</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>scene</artifactId>
  <packaging>nbm</packaging>
  <name>Stipple Scene</name>
  <description>The document: layers, columns, cameras, edits and undo.</description>

  <dependencies>
    <dependency>
      <groupId>org.joml</groupId>
      <artifactId>joml</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
      <version>${ejml.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.netbeans.utilities</groupId>
        <artifactId>nbm-maven-plugin</artifactId>
        <configuration>
          <publicPackages>
            <publicPackage>org.stipple.scene.**</publicPackage>
            <publicPackage>org.ejml.*</publicPackage>
            <publicPackage>org.joml</publicPackage>
          </publicPackages>
        </configuration>
      </plugin>
      <!-- Other modules' tests use these helpers. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- The reactor resolves this jar even when it builds no tests. -->
              <skip>false</skip>
              <archive combine.self="override"/>
              <includes>
                <include>**/TestNeeds.class</include>
                <include>**/Manifest.class</include>
                <include>**/Quads.class</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
