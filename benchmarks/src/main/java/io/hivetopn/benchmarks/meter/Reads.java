package io.hivetopn.benchmarks.meter;

/**
 * What a query has read of its tables.
 *
 * @param opens each time that a file is opened
 * @param requests opens, listings, and reads that do not start where the one before ended
 */
public record Reads(long bytes, long opens, long requests) {}
