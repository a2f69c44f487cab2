<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.procession</groupId>
    <artifactId>procession</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>procession-parquet</artifactId>
  <description>Reads and writes Parquet files with DuckDB, for the server and the command line.</description>

  <dependencies>
    <dependency>
      <groupId>dev.procession</groupId>
      <artifactId>procession-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The tests look for temporary files that are left, so no other program may put any there. -->
          <argLine>${test.jvm.options} -XX:+UseSerialGC "-Djava.io.tmpdir=${project.build.directory}"</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
