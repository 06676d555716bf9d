/**
 * Internal. The sinks that travel inside a plan: Hive's own, with our pruner in place of its heap.
 *
 * <p>A shell names no other class of ours, not even another shell, and so they cannot share code.
 * Hive's static Kryo pool hands a task the shell class of the first connection that added the jar,
 * and once that connection has closed, its class loader loads nothing more. So a shell loads its
 * pruner by name, through the task's own loader, and calls it through types of Hive and the JDK.
 * For the same reason a shell can meet the pruner of another release: the pruners' names and
 * constructors must not change.
 */
package io.hivetopn.shell;
