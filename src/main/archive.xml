<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/truesize</directory>
      <outputDirectory>.</outputDirectory>
      <excludes>
        <!-- It serves only the machine that made it. -->
        <exclude>lib/*.aot</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
