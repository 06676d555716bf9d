package io.hivetopn.shuffle;

import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/**
 * Gives the merged rows to the reducer's own operators, in the mode that Hive has chosen for them.
 */
interface Output {
  /** What those operators would have been told of their input. */
  ObjectInspector inspector();

  /** Takes the run's current row, which is the last that the ranks have seen. */
  void add(Run row, Ranks ranks) throws HiveException;

  void finish() throws HiveException;
}
