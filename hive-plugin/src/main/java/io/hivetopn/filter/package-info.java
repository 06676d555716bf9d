/**
 * An operator that drops rows in passing, before a join or an aggregation. {@link
 * io.hivetopn.filter.Filters} is the rule, and {@code Filtering} the work in a task.
 */
package io.hivetopn.filter;
