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
      <version>${ejml.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>kernels-api</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <dependenciesToScan>
            <dependency>org.stipple:kernels-api:test-jar</dependency>
          </dependenciesToScan>
          <systemPropertyVariables>
            <stipple.backend>cpu</stipple.backend>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
