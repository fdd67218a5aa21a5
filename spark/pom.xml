<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tunelens</groupId>
    <artifactId>tunelens</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>tunelens-spark</artifactId>
  <description>What runs inside Spark: a jar for spark-submit.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tunelens</groupId>
      <artifactId>tunelens-analysis</artifactId>
      <!-- Nothing here reads these formats, and their libraries would displace Spark's. -->
      <exclusions>
        <exclusion>
          <groupId>org.apache.parquet</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.dhatim</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.tunelens</groupId>
      <artifactId>tunelens-analysis</artifactId>
      <type>test-jar</type>
      <exclusions>
        <exclusion>
          <groupId>org.apache.parquet</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.dhatim</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Core comes first, or the wrong Scala resolves. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-mllib_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Only so that it is built first. The tests start it as a process. -->
    <dependency>
      <groupId>dev.tunelens</groupId>
      <artifactId>tunelens-spark-runtime</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/tunelens-spark.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <!-- Every executor of every run fetches this jar, so it holds only what runs there. -->
              <artifactSet>
                <includes>
                  <include>dev.tunelens:*</include>
                  <include>com.fasterxml.jackson.core:*</include>
                  <include>de.siegmar:fastcsv</include>
                  <include>ch.randelshofer:fastdoubleparser</include>
                </includes>
              </artifactSet>
              <relocations>
                <!-- Spark refuses any Jackson but its own. -->
                <relocation>
                  <pattern>com.fasterxml.jackson</pattern>
                  <shadedPattern>dev.tunelens.shaded.jackson</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/services/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- Reaches every launcher, driver and executor that a test starts. Most of their time is start-up. -->
          <environmentVariables>
            <JAVA_TOOL_OPTIONS>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote</JAVA_TOOL_OPTIONS>
          </environmentVariables>
          <systemPropertyVariables>
            <tunelens.spark.home>${project.basedir}/runtime/target/spark-${spark.version}</tunelens.spark.home>
            <tunelens.spark.jar>${project.build.directory}/tunelens-spark.jar</tunelens.spark.jar>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
