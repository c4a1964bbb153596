<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ontobus</groupId>
    <artifactId>ontobus</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ontobus-gateway-manet</artifactId>
  <description>The mesh: its protocol, peers, a gateway to the grid, and a simulator.</description>

  <dependencies>
    <dependency>
      <groupId>org.ontobus</groupId>
      <artifactId>ontobus-subscription</artifactId>
    </dependency>
    <dependency>
      <groupId>jakarta.jms</groupId>
      <artifactId>jakarta.jms-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2-mvstore</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ontobus</groupId>
      <artifactId>ontobus-ontology</artifactId>
      <scope>test</scope>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
