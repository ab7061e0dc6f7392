<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.stipple</groupId>
    <artifactId>kernels</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>kernels-cuda</artifactId>
  <packaging>nbm</packaging>
  <name>Stipple CUDA Kernels</name>
  <description>Training on NVIDIA's GPUs, through JCuda.</description>

  <properties>
    <jcuda.version>12.6.0</jcuda.version>
    <!-- The JVM handles its own faults, and the fibers have stacks of their own. -->
    <asan>handle_segv=0:detect_leaks=0:allow_user_segv_handler=1:detect_stack_use_after_return=0</asan>
    <standin>${project.build.directory}/standin</standin>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>kernels-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- JCuda asks for this machine's natives, which fails the build where there are none. -->
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda</artifactId>
      <version>${jcuda.version}</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda-natives</artifactId>
      <version>${jcuda.version}</version>
      <classifier>linux-x86_64</classifier>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jcuda</groupId>
      <artifactId>jcuda-natives</artifactId>
      <version>${jcuda.version}</version>
      <classifier>windows-x86_64</classifier>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>kernels-api</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>kernels-cpu</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.stipple</groupId>
      <artifactId>training</artifactId>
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
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-simple</artifactId>
      <version>${ejml.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- It runs the suite in other JVMs: on planted bugs, and in the bundle. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-console</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>fatbin</id>
            <phase>process-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <ant antfile="fatbin.xml"/>
                <!-- Of JCuda's native libraries, only the binding to the driver is used. -->
                <patternset id="driver" includes="lib/*JCudaDriver*"/>
                <unzip src="${org.jcuda:jcuda-natives:jar:linux-x86_64}" dest="${project.build.outputDirectory}" overwrite="false">
                  <patternset refid="driver"/>
                </unzip>
                <unzip src="${org.jcuda:jcuda-natives:jar:windows-x86_64}" dest="${project.build.outputDirectory}" overwrite="false">
                  <patternset refid="driver"/>
                </unzip>
              </target>
            </configuration>
          </execution>
          <execution>
            <id>stand-in</id>
            <phase>process-test-classes</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <skip>${maven.test.skip}</skip>
              <target xmlns:if="ant:if">
                <condition property="possible">
                  <and>
                    <os name="Linux" arch="amd64"/>
                    <available file="${project.build.outputDirectory}/org/stipple/kernels/cuda/kernels.fatbin"/>
                  </and>
                </condition>
                <exec if:set="possible" executable="make" dir="src/test/standin" failonerror="true" failifexecutionfails="false">
                  <arg line="--silent --jobs 3"/>
                </exec>
                <pathconvert property="classpath" refid="maven.test.classpath"/>
                <echo file="${project.build.directory}/test-classpath" message="${classpath}"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <dependenciesToScan>
            <dependency>org.stipple:kernels-api:test-jar</dependency>
          </dependenciesToScan>
          <systemPropertyVariables>
            <stipple.backend>cuda</stipple.backend>
            <stipple.asan>${asan}</stipple.asan>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <!-- On a real GPU, where there is one. -->
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>stand-in</excludedGroups>
              <reportNameSuffix>gpu</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>plain</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>stand-in | long</groups>
              <reportNameSuffix>plain</reportNameSuffix>
              <environmentVariables>
                <LD_LIBRARY_PATH>${standin}/plain</LD_LIBRARY_PATH>
              </environmentVariables>
            </configuration>
          </execution>
          <execution>
            <id>races</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <excludedGroups>stand-in | long</excludedGroups>
              <reportNameSuffix>races</reportNameSuffix>
              <environmentVariables>
                <LD_LIBRARY_PATH>${standin}/races</LD_LIBRARY_PATH>
              </environmentVariables>
            </configuration>
          </execution>
          <execution>
            <id>sanitized</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <excludedGroups>stand-in | long</excludedGroups>
              <reportNameSuffix>sanitized</reportNameSuffix>
              <environmentVariables>
                <LD_LIBRARY_PATH>${standin}/sanitized</LD_LIBRARY_PATH>
                <LD_PRELOAD>${standin}/sanitized/libasan.so</LD_PRELOAD>
                <ASAN_OPTIONS>${asan}</ASAN_OPTIONS>
                <STANDIN_REVERSE>1</STANDIN_REVERSE>
              </environmentVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
