package io.hivetopn.shell;

import java.io.IOException;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.mapred.InputFormat;

/** Loads the logic of an input format's shell. */
final class FormatLogic {
  private FormatLogic() {}

  @SuppressWarnings("unchecked") // The logic implements it.
  static <K, V> InputFormat<K, V> around(InputFormat<K, V> hives, String logic) throws IOException {
    try {
      Class<?> loaded = JavaUtils.loadClass(logic);
      return (InputFormat<K, V>) loaded.getConstructor(InputFormat.class).newInstance(hives);
    } catch (ReflectiveOperationException e) {
      throw new IOException("hive-topn could not start in this process", e);
    }
  }
}
