<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.vonk</groupId>
    <artifactId>vonk</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>vonk-workers</artifactId>
  <description>Conversion between vectors and Arrow, and the worker processes that run Python and R functions.</description>

  <dependencies>
    <dependency>
      <groupId>dev.vonk</groupId>
      <artifactId>vonk-exec</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-format</artifactId>
      <version>${arrow.version}</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- R workers run part of the R package, and `vonk submit` installs it. -->
      <resource>
        <directory>../../r</directory>
      </resource>
    </resources>
  </build>
</project>
