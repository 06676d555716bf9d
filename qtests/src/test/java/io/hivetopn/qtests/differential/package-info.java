/**
 * Generates tables and queries from a seed, runs them on Hive with the jar, and judges the answers
 * by DuckDB's. It knows the jar only by its settings and counters. See docs/differential.md.
 */
package io.hivetopn.qtests.differential;
