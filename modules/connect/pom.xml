<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.vonk</groupId>
    <artifactId>vonk</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>vonk-connect</artifactId>
  <description>The Spark Connect server.</description>

  <dependencies>
    <dependency>
      <groupId>dev.vonk</groupId>
      <artifactId>vonk-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.vonk</groupId>
      <artifactId>vonk-workers</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.vonk</groupId>
      <artifactId>vonk-protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-netty-shaded</artifactId>
      <version>${grpc.version}</version>
    </dependency>
  </dependencies>
</project>
