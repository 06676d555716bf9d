/**
 * Internal. What travels inside a plan: Hive's own sinks, with our pruner in place of its heap, and
 * the filter. With them, the input formats of a scan, and their split.
 *
 * <p>Say that connection A adds the jar, runs a query and closes, and then B does the same. Hive's
 * static Kryo pool hands B's task the shell class of A, whose class loader is closed and loads
 * nothing more. So a shell names no other class of ours, not even another shell. It loads its logic
 * by name, through the task's own loader, and calls it through types of Hive and the JDK.
 *
 * <p>A may also have added another release. So the names and fields of the shells, and the names
 * and constructors of what they load, must not change.
 */
package io.hivetopn.shell;
