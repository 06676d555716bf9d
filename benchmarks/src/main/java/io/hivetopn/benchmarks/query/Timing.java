package io.hivetopn.benchmarks.query;

import io.hivetopn.benchmarks.meter.Reads;

/**
 * One timed query.
 *
 * @param cpuSeconds of the JVM in which Hive and its tasks run
 * @param aggregatedRows those that reach an aggregation, unless from a shuffle
 * @param fault what was wrong with its answer; empty if nothing
 */
public record Timing(
    Contender contender,
    double seconds,
    double cpuSeconds,
    long aggregatedRows,
    long shuffledRows,
    long shuffledBytes,
    Reads reads,
    String fault) {}
