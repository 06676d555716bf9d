package io.hivetopn.yarn;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.UDF;

/** Returns its first argument, but fails the first attempt that meets the fatal value. */
@SuppressWarnings("deprecation")
public final class FailOnce extends UDF {
  public int evaluate(int value, int fatal, String markerFile) throws IOException {
    if (value == fatal && new File(markerFile).createNewFile()) {
      throw new IOException("This attempt fails on purpose.");
    }
    return value;
  }
}
