<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that importing it sets no version but our own. -->
  <groupId>dev.mcpwarehouse</groupId>
  <artifactId>mcp-warehouse-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>The versions of the libraries that belong together.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.mcpwarehouse</groupId>
        <artifactId>mcp-warehouse-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.mcpwarehouse</groupId>
        <artifactId>mcp-warehouse-guard</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.mcpwarehouse</groupId>
        <artifactId>mcp-warehouse-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.mcpwarehouse</groupId>
        <artifactId>mcp-warehouse-config</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.mcpwarehouse</groupId>
        <artifactId>mcp-warehouse-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <!-- This lets `mvn spotless:apply` run at the root. -->
  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
