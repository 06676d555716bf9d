<?xml version="1.0" encoding="UTF-8"?>
<!-- HiveServer2 reads this after hive-site.xml, so the image's own settings stay. -->
<configuration>
  <property>
    <name>hive.semantic.analyzer.hook</name>
    <value>io.hivetopn.TopNHook</value>
  </property>
</configuration>
