/** Internal. Questions about Hive's plans and expressions. Changes none. Imports {@code compat}. */
package io.hivetopn.plan.graph;
