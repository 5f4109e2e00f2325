<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.vonk</groupId>
    <artifactId>vonk</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>vonk-engine</artifactId>
  <description>The Java API, sessions, the catalog and the scheduler.</description>

  <dependencies>
    <dependency>
      <groupId>dev.vonk</groupId>
      <artifactId>vonk-planner</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.vonk</groupId>
      <artifactId>vonk-exec</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.vonk</groupId>
      <artifactId>vonk-delta</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>2.0.0.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Writes a method of the Java API for each built-in function. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>write-functions</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.vonk.planner.analyzer.JavaFunctionsWriter</mainClass>
              <arguments>
                <argument>${project.build.directory}/generated-sources/functions</argument>
              </arguments>
              <sourceRoot>${project.build.directory}/generated-sources/functions</sourceRoot>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
