/** File systems that count what Hive reads of the tables, and one that makes it wait. */
package io.hivetopn.benchmarks.meter;
