/**
 * What travels inside a plan: Hive's own sinks with a hook for our logic, a few operators, and the
 * input formats with their split.
 *
 * <p>Say that connection A adds the jar, runs a query and closes, and then B does the same. Hive's
 * static Kryo pool hands B's task the shell class of A, whose class loader is closed and loads
 * nothing more. So a shell names no other class of ours, not even another shell. It loads its logic
 * by name, through the task's own loader, and calls it through types of Hive and the JDK.
 *
 * <p>The build moves this package to one that is named after a hash of the source, so B never gets
 * the shell of another build. That name also has "hbase" in it: Hive keeps an instance of any other
 * input format for good, and with it the class loader of each connection.
 */
package io.hivetopn.shell;
