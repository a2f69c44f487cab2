<?xml version="1.0" encoding="UTF-8"?>
<!--
  DuckDB's driver without its libraries, and in lib the library for one platform. The driver then
  loads that in place, and unpacks nothing into the temporary folder. It is a module and no part of
  the EAR because a JVM lets only one class loader have a library, and a redeployment makes a new one.
-->
<module xmlns="urn:jboss:module:1.9" name="org.duckdb">
  <resources>
    <resource-root path="duckdb.jar"/>
    <resource-root path="lib"/>
  </resources>
  <dependencies>
    <module name="java.se"/>
    <module name="jdk.jfr" optional="true"/>
  </dependencies>
</module>
