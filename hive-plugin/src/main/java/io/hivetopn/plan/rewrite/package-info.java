/**
 * Internal. The only code that changes a plan. Each {@link io.hivetopn.plan.rewrite.Edit} describes
 * itself, and {@code EXPLAIN}, the log and the dry run are made of those descriptions. Imports
 * {@code graph}, {@code shell}, {@code spec} and {@code compat}.
 */
package io.hivetopn.plan.rewrite;
