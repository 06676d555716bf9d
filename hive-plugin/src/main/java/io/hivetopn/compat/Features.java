package io.hivetopn.compat;

import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hive.common.util.HiveVersionInfo;

/** What only some versions of Hive have. */
public final class Features {
  private Features() {}

  /** Its ORC has no row filters, and its Parquet no index of pages. */
  public static boolean isHive3() {
    return HiveVersionInfo.getVersion().startsWith("3.");
  }

  /** By name, because Hive 3.1 has neither the class nor its constant. */
  public static boolean isTopNKey(Operator<?> operator) {
    return operator.getName().equals("TNK");
  }
}
