<?xml version="1.0" encoding="UTF-8"?>
<!-- Flyway owns the schema, and the class Database owns the connections and transactions. -->
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <persistence-unit name="procession" transaction-type="RESOURCE_LOCAL">
    <non-jta-data-source>java:/procession/Database</non-jta-data-source>
    <shared-cache-mode>NONE</shared-cache-mode>
    <validation-mode>NONE</validation-mode>
    <properties>
      <!-- A session runs on a connection whose transaction Hibernate has not begun itself. -->
      <property name="hibernate.allow_update_outside_transaction" value="true"/>
      <property name="hibernate.physical_naming_strategy"
          value="org.hibernate.boot.model.naming.CamelCaseToUnderscoresNamingStrategy"/>
      <property name="hibernate.jpa.compliance.query" value="false"/>
      <!-- Hibernate is told what the database is, so that it starts while the database is away. -->
      <property name="hibernate.boot.allow_jdbc_metadata_access" value="false"/>
      <property name="jakarta.persistence.database-product-name" value="PostgreSQL"/>
      <property name="jakarta.persistence.database-major-version" value="14"/>
      <property name="jboss.as.jpa.classtransformer" value="false"/>
    </properties>
  </persistence-unit>
</persistence>
