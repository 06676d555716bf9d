/**
 * Internal. What a shell loads in the task: the adapter between Hive's sink and the store, the
 * filter's logic, and the counters. Imports {@code spec}, {@code cutoff}, {@code key}, {@code
 * store} and Hive.
 */
package io.hivetopn.exec;
