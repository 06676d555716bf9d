/**
 * What a rule returns. Each {@link io.hivetopn.plan.edit.Edit} describes itself, and {@code
 * EXPLAIN}, the log and the dry run are made of those descriptions.
 */
package io.hivetopn.plan.edit;
