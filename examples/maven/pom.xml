<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>sensor</artifactId>
  <version>1</version>
  <description>A JNA binding that builds on JDK 17. It is right on Unix, and wrong on Windows.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <truesize.targets>x86_64-linux,arm64-macos</truesize.targets>
  </properties>

  <dependencies>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.19.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <groupId>dev.truesize</groupId>
        <artifactId>truesize-maven-plugin</artifactId>
        <version>0.3.0</version>
        <configuration>
          <headers><header>src/main/c/sensor.h</header></headers>
        </configuration>
        <executions>
          <execution><goals><goal>check</goal></goals></execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Adds generated FFM bindings. They need a newer compiler, whose home the goal puts in truesize.jdk. -->
    <profile>
      <id>ffm</id>
      <properties>
        <maven.compiler.release>25</maven.compiler.release>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>dev.truesize</groupId>
            <artifactId>truesize-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>ffm</id>
                <goals><goal>generate</goal></goals>
                <configuration><package>com.example.ffm</package></configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <fork>true</fork>
              <executable>${truesize.jdk}/bin/javac</executable>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
