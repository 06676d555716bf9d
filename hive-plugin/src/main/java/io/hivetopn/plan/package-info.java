/**
 * Internal. Reads a compiled plan, and works out what the jar will do to it. Each package beneath
 * imports only those above it in this list, and only the last step changes the plan.
 *
 * <ol>
 *   <li>{@code graph}: Hive's operators and expressions, with each sink linked to its reducer.
 *   <li>{@code reason}: every reason that a user can be given.
 *   <li>{@code demand}: the proof of which rows each operator needs.
 *   <li>{@code rewrite}: the edits, which describe themselves, and their report.
 *   <li>{@code audit} holds Hive's own bounds against the proofs, and {@code place} decides where
 *       our sinks, filters and cutoffs go. Both return edits.
 *   <li>{@link io.hivetopn.plan.Planner} collects them, and the hook applies them.
 * </ol>
 */
package io.hivetopn.plan;
