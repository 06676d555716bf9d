/** Questions about Hive's plans, operators and expressions. */
package io.hivetopn.plan.graph;
