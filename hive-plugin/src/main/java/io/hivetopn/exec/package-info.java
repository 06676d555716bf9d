/**
 * Internal. What a shell loads in the task: the pruning of rows and batches, and its counters.
 * Imports {@code core}, {@code compat} and Hive.
 */
package io.hivetopn.exec;
