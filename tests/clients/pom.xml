<?xml version="1.0" encoding="UTF-8"?>
<!-- Not part of the build: names the jars that test_clients.py runs its Java and Scala jobs with. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.vonk</groupId>
  <artifactId>vonk-client-jars</artifactId>
  <version>0</version>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-connect-client-jvm_2.13</artifactId>
      <version>4.3.0</version>
    </dependency>
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-compiler</artifactId>
      <version>2.13.18</version>
    </dependency>
  </dependencies>
</project>
