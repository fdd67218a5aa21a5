<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tunelens</groupId>
    <artifactId>tunelens</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>tunelens-distribution</artifactId>
  <description>
    Packs the archives, and tests them as installed. It is a module of its own because it comes after
    both cli and spark, and the launcher must be able to build cli without Spark.
  </description>

  <properties>
    <root>${project.basedir}/../..</root>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tunelens</groupId>
      <artifactId>tunelens-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Only so that it is built first. -->
    <dependency>
      <groupId>dev.tunelens</groupId>
      <artifactId>tunelens-spark</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tunelens</groupId>
      <artifactId>tunelens-analysis</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <!-- The licences and notices that the bundled libraries carry. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>dev.tunelens</excludeGroupIds>
              <includes>*LICENSE*,*NOTICE*,META-INF/*LICENSE*,META-INF/*NOTICE*</includes>
              <outputDirectory>${project.build.directory}/licenses</outputDirectory>
              <useSubDirectoryPerArtifact>true</useSubDirectoryPerArtifact>
              <stripType>true</stripType>
              <silent>true</silent>
              <fileMappers>
                <org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/>
              </fileMappers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <version>2.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>add-third-party</goal>
            </goals>
            <configuration>
              <includedScopes>compile,runtime</includedScopes>
              <excludedGroups>dev\.tunelens</excludedGroups>
              <outputDirectory>${project.build.directory}/licenses</outputDirectory>
              <failOnMissing>true</failOnMissing>
              <force>true</force>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <java classname="dev.tunelens.internal.cli.Completion" classpath="${root}/cli/target/tunelens.jar"
                    fork="true" failonerror="true">
                  <arg file="${project.build.directory}/tunelens.bash"/>
                </java>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>archive.xml</descriptor>
              </descriptors>
              <finalName>tunelens-${project.version}</finalName>
              <outputDirectory>${root}/target</outputDirectory>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- No other module is left to use the second core. -->
          <forkCount>2</forkCount>
          <properties>
            <configurationParameters>junit.jupiter.execution.parallel.enabled = true</configurationParameters>
          </properties>
          <systemPropertyVariables>
            <tunelens.root>${root}</tunelens.root>
            <tunelens.archive>${root}/target/tunelens-${project.version}.tar.gz</tunelens.archive>
            <tunelens.spark.home>${root}/spark/runtime/target/spark-${spark.version}</tunelens.spark.home>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
