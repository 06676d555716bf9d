package io.hivetopn.yarn;

import java.io.File;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.ql.exec.UDF;

/** Returns its first argument, but holds up the first attempt that meets the slow value. */
@SuppressWarnings("deprecation")
public final class StallOnce extends UDF {
  public int evaluate(int value, int slow, String markerFile)
      throws IOException, InterruptedException {
    if (value == slow && new File(markerFile).createNewFile()) {
      TimeUnit.MINUTES.sleep(1);
    }
    return value;
  }
}
