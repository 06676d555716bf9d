/**
 * The command that times whole queries. It names no class of the jar, which Hive gets by ADD JAR.
 */
package io.hivetopn.benchmarks;
