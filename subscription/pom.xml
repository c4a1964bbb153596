<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ontobus</groupId>
    <artifactId>ontobus</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ontobus-subscription</artifactId>
  <description>Filter languages, and the index that matches events against them.</description>

  <dependencies>
    <dependency>
      <groupId>org.ontobus</groupId>
      <artifactId>ontobus-ontology</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <version>3.1.1</version>
    </dependency>
    <!-- For OntobusTests alone, whose callers have JUnit already. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.ontobus</groupId>
      <artifactId>ontobus-ontology</artifactId>
      <scope>test</scope>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>org.apache.artemis</groupId>
      <artifactId>artemis-selector</artifactId>
      <version>${artemis.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
