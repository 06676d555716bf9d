/**
 * The cutoff: what it is, where sinks and readers find it, and how they test rows against it.
 * Imports {@code key}, {@code store} and Hive's vectors.
 *
 * <pre>
 * statistics, the store ──tighten──> DynamicCutoff ──> CutoffPredicate ──> reader, sink
 *                                          │                  ↑
 *                  CutoffRegistry ──> TaskCutoffs ──> for a window: the store's table of groups
 * </pre>
 */
package io.hivetopn.cutoff;
