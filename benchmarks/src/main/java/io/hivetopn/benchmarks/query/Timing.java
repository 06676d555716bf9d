package io.hivetopn.benchmarks.query;

/**
 * One timed query.
 *
 * @param fault what was wrong with its answer; empty if nothing
 */
public record Timing(
    Contender contender, double seconds, long shuffledRows, long shuffledBytes, String fault) {}
