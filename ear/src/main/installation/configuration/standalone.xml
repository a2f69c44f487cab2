<?xml version="1.0" encoding="UTF-8"?>
<!--
  The bundled WildFly: only the subsystems that Procession uses, and no management port. The build
  applies procession.cli and procession-always.cli to this file, and so makes the installation's
  standalone.xml. The launcher copies that into the data folder at every start, and passes secrets in
  the environment. The names that the scripts refer to are those of a stock standalone-full.xml.
-->
<server xmlns="urn:jboss:domain:community:20.0">
  <extensions>
    <extension module="org.jboss.as.connector"/>
    <extension module="org.jboss.as.deployment-scanner"/>
    <extension module="org.jboss.as.ee"/>
    <extension module="org.jboss.as.ejb3"/>
    <extension module="org.jboss.as.jaxrs"/>
    <extension module="org.jboss.as.jpa"/>
    <extension module="org.jboss.as.logging"/>
    <extension module="org.jboss.as.naming"/>
    <extension module="org.jboss.as.transactions"/>
    <extension module="org.jboss.as.weld"/>
    <extension module="org.wildfly.extension.bean-validation"/>
    <extension module="org.wildfly.extension.ee-security"/>
    <extension module="org.wildfly.extension.elytron"/>
    <extension module="org.wildfly.extension.io"/>
    <extension module="org.wildfly.extension.messaging-activemq"/>
    <extension module="org.wildfly.extension.request-controller"/>
    <extension module="org.wildfly.extension.undertow"/>
  </extensions>

  <profile>
    <subsystem xmlns="urn:jboss:domain:logging:8.0">
      <!--
        The launcher reads the reason of a failed start from here. Both handlers hide the password
        in any address that a message quotes.
      -->
      <console-handler name="CONSOLE">
        <level name="${procession.log.console:ERROR}"/>
        <filter-spec value="substituteAll(&quot;(?i)(password=)[^&amp;; ]+&quot;,&quot;$1***&quot;)"/>
        <formatter><named-formatter name="PATTERN"/></formatter>
        <target name="System.err"/>
      </console-handler>
      <size-rotating-file-handler name="FILE" autoflush="true">
        <filter-spec value="substituteAll(&quot;(?i)(password=)[^&amp;; ]+&quot;,&quot;$1***&quot;)"/>
        <formatter><named-formatter name="PATTERN"/></formatter>
        <file relative-to="jboss.server.log.dir" path="server.log"/>
        <rotate-size value="20m"/>
        <max-backup-index value="4"/>
        <append value="true"/>
      </size-rotating-file-handler>
      <logger category="dev.procession"><level name="${procession.log.level:INFO}"/></logger>
      <logger category="org.flywaydb.core.internal.command"><level name="INFO"/></logger>
      <logger category="org.apache.activemq.audit"><level name="OFF"/></logger>
      <!-- The EAR names the modules that implement Jakarta Mail, and those of the broker. -->
      <logger category="org.jboss.as.dependency.private"><level name="ERROR"/></logger>
      <!-- The queue has no dead-letter or expiry address, and on purpose. -->
      <logger category="org.apache.activemq.artemis.core.server">
        <level name="${procession.log.libraries:WARN}"/>
        <filter-spec value="not(match(&quot;AMQ22216[56]&quot;))"/>
      </logger>
      <root-logger>
        <level name="${procession.log.libraries:WARN}"/>
        <handlers>
          <handler name="CONSOLE"/>
          <handler name="FILE"/>
        </handlers>
      </root-logger>
      <formatter name="PATTERN">
        <pattern-formatter pattern="%d{yyyy-MM-dd HH:mm:ss,SSS} %-5p [%c] (%t) %s%e%n"/>
      </formatter>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:messaging-activemq:17.0">
      <server name="default">
        <!-- A sender waits for the buffer's timeout, in nanoseconds, at every commit. -->
        <journal type="NIO" buffer-timeout="500000" pool-files="10"/>
        <security-setting name="#"/>
        <address-setting name="#"
            address-full-policy="PAGE" max-size-bytes="10485760" page-size-bytes="2097152"/>
        <in-vm-connector name="in-vm" server-id="0">
          <param name="buffer-pooling" value="false"/>
        </in-vm-connector>
        <in-vm-acceptor name="in-vm" server-id="0">
          <param name="buffer-pooling" value="false"/>
        </in-vm-acceptor>
        <connection-factory name="InVm" entries="java:/ConnectionFactory" connectors="in-vm"/>
        <pooled-connection-factory name="activemq-ra" connectors="in-vm" transaction="xa"
            entries="java:/JmsXA java:jboss/DefaultJMSConnectionFactory"/>
      </server>
    </subsystem>

    <subsystem xmlns="urn:wildfly:elytron:community:18.0" final-providers="elytron">
      <providers>
        <provider-loader name="elytron" module="org.wildfly.security.elytron"/>
      </providers>
      <security-domains>
        <security-domain name="Web" permission-mapper="default-permission-mapper"/>
      </security-domains>
      <mappers>
        <simple-permission-mapper name="default-permission-mapper" mapping-mode="first">
          <permission-mapping>
            <principal name="anonymous"/>
          </permission-mapping>
          <permission-mapping match-all="true">
            <permission-set name="sign-in"/>
          </permission-mapping>
        </simple-permission-mapper>
      </mappers>
      <permission-sets>
        <permission-set name="sign-in">
          <permission class-name="org.wildfly.security.auth.permission.LoginPermission"/>
        </permission-set>
      </permission-sets>
      <policy name="jacc">
        <jacc-policy/>
      </policy>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:undertow:community:14.0" default-security-domain="other"
        default-server="default-server" default-virtual-host="default-host"
        default-servlet-container="default">
      <byte-buffer-pool name="default"/>
      <buffer-cache name="default"/>
      <server name="default-server">
        <http-listener name="default" socket-binding="http"/>
        <host name="default-host" alias="localhost"/>
      </server>
      <servlet-container name="default"/>
      <application-security-domains>
        <application-security-domain name="other" security-domain="Web"/>
      </application-security-domains>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:ee:6.0">
      <concurrent>
        <context-services>
          <context-service name="default" jndi-name="java:jboss/ee/concurrency/context/default"/>
        </context-services>
        <managed-thread-factories>
          <managed-thread-factory name="default" context-service="default"
              jndi-name="java:jboss/ee/concurrency/factory/default"/>
        </managed-thread-factories>
        <managed-executor-services>
          <managed-executor-service name="default" context-service="default"
              jndi-name="java:jboss/ee/concurrency/executor/default"/>
        </managed-executor-services>
        <managed-scheduled-executor-services>
          <managed-scheduled-executor-service name="default" context-service="default"
              jndi-name="java:jboss/ee/concurrency/scheduler/default"
              core-threads="4" long-running-tasks="true"/>
        </managed-scheduled-executor-services>
      </concurrent>
      <default-bindings
          context-service="java:jboss/ee/concurrency/context/default"
          datasource="java:/procession/Database"
          jms-connection-factory="java:jboss/DefaultJMSConnectionFactory"
          managed-executor-service="java:jboss/ee/concurrency/executor/default"
          managed-scheduled-executor-service="java:jboss/ee/concurrency/scheduler/default"
          managed-thread-factory="java:jboss/ee/concurrency/factory/default"/>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:ejb3:10.0">
      <session-bean>
        <stateless>
          <bean-instance-pool-ref pool-name="beans"/>
        </stateless>
        <stateful default-access-timeout="5000" cache-ref="simple" passivation-disabled-cache-ref="simple"/>
        <singleton default-access-timeout="5000"/>
      </session-bean>
      <!-- For the benchmark's reference, which is a message-driven bean. -->
      <mdb>
        <resource-adapter-ref resource-adapter-name="activemq-ra.rar"/>
        <bean-instance-pool-ref pool-name="beans"/>
      </mdb>
      <pools>
        <bean-instance-pools>
          <strict-max-pool name="beans" max-pool-size="64"/>
        </bean-instance-pools>
      </pools>
      <caches>
        <simple-cache name="simple"/>
      </caches>
      <async thread-pool-name="default"/>
      <timer-service thread-pool-name="default" default-data-store="files">
        <data-stores>
          <file-data-store name="files" path="timers" relative-to="jboss.server.data.dir"/>
        </data-stores>
      </timer-service>
      <thread-pools>
        <thread-pool name="default"><max-threads count="10"/></thread-pool>
      </thread-pools>
      <default-missing-method-permissions-deny-access value="false"/>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:jca:6.0">
      <archive-validation enabled="false"/>
      <bean-validation enabled="false"/>
      <default-workmanager>
        <short-running-threads>
          <core-threads count="8"/>
          <queue-length count="50"/>
          <max-threads count="50"/>
          <keepalive-time time="10" unit="seconds"/>
        </short-running-threads>
      </default-workmanager>
      <cached-connection-manager/>
    </subsystem>

    <subsystem xmlns="urn:jboss:domain:transactions:6.0">
      <core-environment node-identifier="procession">
        <process-id><uuid/></process-id>
      </core-environment>
      <recovery-environment socket-binding="unused-recovery" status-socket-binding="unused-status"/>
      <object-store path="tx-object-store" relative-to="jboss.server.data.dir"/>
    </subsystem>

    <!-- An interval of 0 looks once, at start. -->
    <subsystem xmlns="urn:jboss:domain:deployment-scanner:2.0">
      <deployment-scanner path="deployments" relative-to="jboss.server.base.dir" scan-interval="0"/>
    </subsystem>

    <!-- Unused, but without it Weld logs a stack trace at every start. -->
    <subsystem xmlns="urn:jboss:domain:bean-validation:1.0"/>
    <subsystem xmlns="urn:jboss:domain:datasources:7.2"/>
    <subsystem xmlns="urn:jboss:domain:ee-security:1.0"/>
    <subsystem xmlns="urn:jboss:domain:io:4.0" default-worker="default">
      <worker name="default"/>
    </subsystem>
    <subsystem xmlns="urn:jboss:domain:jaxrs:5.0"/>
    <subsystem xmlns="urn:jboss:domain:jpa:1.1">
      <jpa/>
    </subsystem>
    <subsystem xmlns="urn:jboss:domain:naming:2.0"/>
    <subsystem xmlns="urn:jboss:domain:request-controller:1.0"/>
    <subsystem xmlns="urn:jboss:domain:resource-adapters:7.1"/>
    <subsystem xmlns="urn:jboss:domain:weld:5.0"/>
  </profile>

  <interfaces>
    <interface name="public">
      <inet-address value="${procession.bind}"/>
    </interface>
  </interfaces>

  <socket-binding-group name="standard-sockets" default-interface="public">
    <socket-binding name="http" port="${procession.port}"/>
    <!-- The transaction manager wants these two named, and opens neither. -->
    <socket-binding name="unused-recovery" port="0"/>
    <socket-binding name="unused-status" port="0"/>
  </socket-binding-group>
</server>
