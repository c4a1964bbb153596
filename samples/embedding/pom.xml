<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.example</groupId>
  <artifactId>embedding</artifactId>
  <version>1.0-SNAPSHOT</version>
  <description>An application with an Ontobus node inside.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <ontobus.version>0.1.0</ontobus.version>
    <!-- The folder with the schemas and events. -->
    <flood>${project.basedir}/../flood</flood>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ontobus</groupId>
      <artifactId>ontobus-broker-node</artifactId>
      <version>${ontobus.version}</version>
    </dependency>
    <!-- The node logs to SLF4J, so any provider will do. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <argument>-Dorg.slf4j.simpleLogger.defaultLogLevel=error</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>org.example.embedding.Dispatcher</argument>
            <argument>${project.build.directory}/data</argument>
            <argument>${flood}</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
