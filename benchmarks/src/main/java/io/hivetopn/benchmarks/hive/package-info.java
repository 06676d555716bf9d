/** The Hive that is timed: the sandbox's in this JVM, or a server of another version. */
package io.hivetopn.benchmarks.hive;
