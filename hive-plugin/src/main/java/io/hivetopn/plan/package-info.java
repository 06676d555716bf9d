/**
 * What is true of a compiled plan, for the rules of the features to ask. Only {@code edit} changes
 * one.
 *
 * <ol>
 *   <li>{@code graph}: Hive's operators and expressions, with each sink linked to its reducer.
 *   <li>{@code reason}: every reason that a user can be given.
 *   <li>{@code demand}: the proof of which rows each operator needs.
 *   <li>{@code stage}: where rows can be tested, and what can be relied on about a scan.
 *   <li>{@code edit}: what a rule returns, and how it is applied and reported.
 *   <li>{@code audit}: Hive's own bounds, held against the proofs.
 * </ol>
 */
package io.hivetopn.plan;
