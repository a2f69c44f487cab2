<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.procession</groupId>
    <artifactId>procession</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>example-plugins</artifactId>
  <description>A codec, a transport, a custom listener and a Java monitor, to be copied.</description>

  <dependencies>
    <dependency>
      <groupId>dev.procession</groupId>
      <artifactId>procession-api</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <!-- Runs the monitor on a simulated clock. -->
    <dependency>
      <groupId>dev.procession</groupId>
      <artifactId>procession-engine</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>example-plugins</finalName>
  </build>
</project>
