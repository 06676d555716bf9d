/** JMH benchmarks of the store. They start no Hive, and have the jar on their class path. */
package io.hivetopn.benchmarks.store;
