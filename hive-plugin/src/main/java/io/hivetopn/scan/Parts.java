package io.hivetopn.scan;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.RecordReader;
import org.jspecify.annotations.Nullable;

/** The parts of a split that are worth reading. Each is chosen when the one before has ended. */
public interface Parts extends Closeable {
  /** A reader of Hive's, which the caller closes; null after the last. */
  @Nullable RecordReader<NullWritable, ?> next() throws IOException;
}
