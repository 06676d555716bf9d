<?xml version="1.0" encoding="UTF-8"?>
<!-- What makes Hive run inside one JVM. Its optimizer keeps the stock defaults. -->
<configuration>
  <!-- A metastore on Derby, created on first use. -->
  <property><name>datanucleus.schema.autoCreateAll</name><value>true</value></property>
  <property><name>hive.metastore.schema.verification</name><value>false</value></property>

  <!-- Tasks run here, one at a time: concurrent local tasks would share one operator tree. -->
  <property><name>hive.execution.engine</name><value>tez</value></property>
  <property><name>tez.local.mode</name><value>true</value></property>
  <property><name>tez.local.mode.without.network</name><value>true</value></property>
  <property><name>tez.am.inline.task.execution.max-tasks</name><value>1</value></property>
  <property><name>tez.runtime.optimize.local.fetch</name><value>true</value></property>
  <property><name>tez.ignore.lib.uris</name><value>true</value></property>
  <property><name>tez.am.tez-ui.webservice.enable</name><value>false</value></property>
  <property><name>mapreduce.framework.name</name><value>local</value></property>
  <property><name>hive.exec.submit.local.task.via.child</name><value>false</value></property>
  <property><name>hive.exec.reducers.max</name><value>2</value></property>

  <property><name>fs.file.impl</name><value>io.hivetopn.sandbox.QuickLocalFileSystem</value></property>

  <!-- A cached answer would spoil every comparison. -->
  <property><name>hive.query.results.cache.enabled</name><value>false</value></property>

  <!-- Waits sized for a network would be most of a small query's time. -->
  <property><name>tez.task.get-task.sleep.interval-ms.max</name><value>5</value></property>
  <property><name>tez.task.am.heartbeat.interval-ms.max</name><value>5</value></property>
  <property><name>tez.dag.status.pollinterval-ms</name><value>10</value></property>
  <property><name>mapreduce.client.completion.pollinterval</name><value>10</value></property>
  <property><name>hive.exec.counters.pull.interval</name><value>10</value></property>

  <!-- A failed task would fail again, and a reader that has thrown loses rows when retried. -->
  <property><name>tez.am.task.max.failed.attempts</name><value>1</value></property>
  <property><name>tez.dag.recovery.enabled</name><value>false</value></property>
</configuration>
