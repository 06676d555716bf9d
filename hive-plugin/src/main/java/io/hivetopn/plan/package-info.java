/**
 * Internal. Reads a compiled plan, proves which rows its limits and windows need, and swaps the
 * sinks. Only the last of four stages changes anything:
 *
 * <ol>
 *   <li>{@code PlanGraph} links each sink to its reducer.
 *   <li>{@code Demands} works from the query's end towards its tables, with one rule for each kind
 *       of operator. Each returns the rows that are needed, or the reason why all are.
 *   <li>{@code HiveBounds} and {@code TopNKeys} hold Hive's own bounds against those proofs.
 *   <li>{@code Planner} builds every edit, and the hook then applies them.
 * </ol>
 *
 * <p>Imports {@code core}, {@code compat}, {@code shell}, the spec in {@code scan}, and Hive.
 */
package io.hivetopn.plan;
