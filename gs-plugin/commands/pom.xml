<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stipple</groupId>
    <artifactId>gs-plugin</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>commands</artifactId>
  <packaging>nbm</packaging>
  <name>Stipple Splat Commands</name>
  <description>The splat plugin's commands.</description>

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
      <artifactId>cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>splats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>capture</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>reconstruct</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>bayes</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>training</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>kernels-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>kernels-cpu</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>scene</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Runs Jazzer on the readers; docs/development.md has the command. -->
    <profile>
      <id>fuzz</id>
      <properties>
        <fuzz.seconds>60</fuzz.seconds>
        <fuzz.template/>
        <fuzz.open/>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${project.build.directory}</workingDirectory>
                  <classpathScope>test</classpathScope>
                  <commandlineArgs>
                    ${test.jvm} -Xmx500m -XX:+EnableDynamicAgentLoading -Djava.awt.headless=true
                    "-Dfuzz.name=${fuzz.name}" "-Dfuzz.template=${fuzz.template}" "-Dfuzz.open=${fuzz.open}"
                    -classpath %classpath com.code_intelligence.jazzer.Jazzer
                    --target_class=org.stipple.gs.commands.ReaderFuzzer --instrumentation_includes=org.stipple.**
                    -max_total_time=${fuzz.seconds} -timeout=60 -max_len=16384 -rss_limit_mb=0 "${fuzz.corpus}"
                  </commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
