<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stipple</groupId>
    <artifactId>plugins</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>formats</artifactId>
  <packaging>nbm</packaging>
  <name>Stipple Formats</name>
  <description>Reads and writes files.</description>

  <dependencies>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>scene</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>3.3.0</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-csv</artifactId>
      <version>3.3.0</version>
    </dependency>
    <dependency>
      <groupId>com.github.mreutegg</groupId>
      <artifactId>laszip4j</artifactId>
      <version>0.20</version>
    </dependency>
    <dependency>
      <groupId>org.jmonkeyengine</groupId>
      <artifactId>drako</artifactId>
      <version>1.4.5-jme</version>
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
            <publicPackage>org.stipple.formats.**</publicPackage>
            <publicPackage>tools.jackson.**</publicPackage>
          </publicPackages>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
