/** Stands before the JDBC driver on the class path, and replaces one class of it. */
package org.apache.hive.jdbc;
