/**
 * A sink that sends only its task's best rows. {@link io.hivetopn.sink.PrunedSinks} is the rule; in
 * the task, a {@code TopNHashAdapter} takes the rows from Hive's sink and gives them to a {@code
 * SinkPruner}.
 */
package io.hivetopn.sink;
