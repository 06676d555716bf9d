/**
 * Proves which rows each operator needs, working from the query's end towards its tables with one
 * rule for each kind of operator. A new query shape is a rule here, and a case in {@link
 * io.hivetopn.plan.demand.Demands}.
 */
package io.hivetopn.plan.demand;
