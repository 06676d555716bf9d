/** Saved timings, and the tables and the chart that are made of them. */
package io.hivetopn.benchmarks.report;
