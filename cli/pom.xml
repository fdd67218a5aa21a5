<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tunelens</groupId>
    <artifactId>tunelens</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>tunelens-cli</artifactId>
  <description>The command line.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tunelens</groupId>
      <artifactId>tunelens-analysis</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tunelens</groupId>
      <artifactId>tunelens-reports</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
      <version>0.10.2</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.tunelens</groupId>
      <artifactId>tunelens-analysis</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- help() in the shell reads the Javadoc from these. -->
      <resource>
        <directory>../analysis/src/main/java/dev/tunelens</directory>
        <targetPath>dev/tunelens/internal/shell/api</targetPath>
        <includes>
          <include>*.java</include>
        </includes>
      </resource>
      <resource>
        <directory>../reports/src/main/java/dev/tunelens</directory>
        <targetPath>dev/tunelens/internal/shell/api</targetPath>
        <includes>
          <include>*.java</include>
        </includes>
      </resource>
      <resource>
        <directory>src/main/java/dev/tunelens/internal/shell</directory>
        <targetPath>dev/tunelens/internal/shell/api</targetPath>
        <includes>
          <include>Commands.java</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/tunelens.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <!-- Of the other libraries, only the classes that are used are kept. That is little of fastutil and ICU4J. -->
              <minimizeJar>true</minimizeJar>
              <filters>
                <!-- Whole: what the shell offers, and what loads classes by name. -->
                <filter><artifact>dev.tunelens:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>tech.tablesaw:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>org.apache.commons:commons-math3</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>org.roaringbitmap:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>com.univocity:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>io.github.classgraph:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>io.pebbletemplates:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>com.fasterxml*:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>org.codehaus.woodstox:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>org.xerial*:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>com.github.luben:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>at.yawk.lz4:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>com.ning:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>org.postgresql:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>org.apache.parquet:parquet-encoding</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>info.picocli:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>org.slf4j:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>gg.jte:*</artifact><includes><include>**</include></includes></filter>
                <filter><artifact>ch.randelshofer:*</artifact><includes><include>**</include></includes></filter>
                <filter>
                  <!-- Tablesaw only detects charsets with it, which takes none of its data. -->
                  <artifact>com.ibm.icu:icu4j</artifact>
                  <excludes>
                    <exclude>com/ibm/icu/impl/data/icudt*/**</exclude>
                    <exclude>com/ibm/icu/impl/duration/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.tunelens.internal.cli.Main</mainClass>
                  <manifestEntries>
                    <Multi-Release>true</Multi-Release>
                    <!-- zstd and snappy load native libraries, of which Java 24 and later would warn. -->
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
