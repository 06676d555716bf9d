<?xml version="1.0" encoding="UTF-8"?>
<!-- Read only for a server that has a principal. Without it, Hadoop ignores the ticket of kinit. -->
<configuration>
  <property><name>hadoop.security.authentication</name><value>kerberos</value></property>
</configuration>
