<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>plugin</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <!-- One script under two names: it tells by its name which program to start. -->
    <file>
      <source>src/dist/launcher.sh</source>
      <destName>pulumi-resource-kubernetes</destName>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/dist/launcher.sh</source>
      <destName>kubessa</destName>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/kubessa.jar</source>
      <fileMode>0644</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>src/dist</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>classes.lst</include>
        <include>THIRD-PARTY-NOTICES.txt</include>
      </includes>
      <fileMode>0644</fileMode>
    </fileSet>
  </fileSets>
</assembly>
