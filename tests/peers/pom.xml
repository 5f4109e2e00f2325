<?xml version="1.0" encoding="UTF-8"?>
<!-- Not part of the build: names the jars that Apache Spark ships without, for the tests and benchmarks that start it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.vonk</groupId>
  <artifactId>vonk-spark-jars</artifactId>
  <version>0</version>

  <dependencies>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>delta-spark_4.1_2.13</artifactId>
      <version>4.4.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-avro_2.13</artifactId>
      <version>4.1.1</version>
    </dependency>
  </dependencies>
</project>
