/**
 * Hive inside this JVM, for the sandbox command, the tests and the benchmarks.
 *
 * <p>Imports Hive and Tez, but nothing of the jar: that arrives by {@code ADD JAR}, as it does for
 * a user.
 */
package io.hivetopn.sandbox;
