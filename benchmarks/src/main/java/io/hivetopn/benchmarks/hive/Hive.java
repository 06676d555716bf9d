package io.hivetopn.benchmarks.hive;

import io.hivetopn.client.Session;
import java.io.Closeable;

/** A running Hive, which all of Hive's contenders share. */
public interface Hive extends Closeable {
  /** Opens a session that has added the jar and set its hook. */
  Session connect();

  Session connectWithoutJar();

  /** Where it compiles queries and, but for LLAP, runs their tasks. */
  Jvm jvm();

  String version();
}
