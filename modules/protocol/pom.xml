<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.vonk</groupId>
    <artifactId>vonk</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>vonk-protocol</artifactId>
  <description>Classes generated from the Spark Connect protocol and Delta's extension of it.</description>

  <properties>
    <protos>${project.build.directory}/protos</protos>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-javalite</artifactId>
      <version>${protobuf.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Only the .proto files are taken from these jars: neither is on any class path. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>unpack-protos</id>
            <phase>initialize</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <outputDirectory>${protos}</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.spark</groupId>
                  <artifactId>spark-connect-client-jvm_2.13</artifactId>
                  <version>4.3.0</version>
                  <includes>spark/connect/*.proto</includes>
                  <excludes>**/example_plugins.proto</excludes>
                </artifactItem>
                <artifactItem>
                  <groupId>io.delta</groupId>
                  <artifactId>delta-connect-common_4.1_2.13</artifactId>
                  <version>4.4.1</version>
                  <includes>delta/connect/*.proto</includes>
                </artifactItem>
                <artifactItem>
                  <groupId>com.google.api.grpc</groupId>
                  <artifactId>proto-google-common-protos</artifactId>
                  <version>2.64.1</version>
                  <includes>google/rpc/status.proto,google/rpc/error_details.proto</includes>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Lite classes compile sooner than full ones, and have no descriptors to build when the server starts. -->
      <plugin>
        <groupId>io.github.ascopes</groupId>
        <artifactId>protobuf-maven-plugin</artifactId>
        <version>3.10.3</version>
        <configuration>
          <protocVersion>${protobuf.version}</protocVersion>
          <liteOnly>true</liteOnly>
          <embedSourcesInClassOutputs>false</embedSourcesInClassOutputs>
          <sourceDirectories>
            <sourceDirectory>${protos}</sourceDirectory>
          </sourceDirectories>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
