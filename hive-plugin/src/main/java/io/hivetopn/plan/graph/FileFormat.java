package io.hivetopn.plan.graph;

import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.jspecify.annotations.Nullable;

/** The formats whose files have statistics. */
public enum FileFormat {
  ORC(
      "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat",
      "org.apache.hadoop.hive.ql.io.orc.OrcSerde"),
  PARQUET(
      "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
      "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe");

  private final String inputFormat;
  private final String serde;

  FileFormat(String inputFormat, String serde) {
    this.inputFormat = inputFormat;
    this.serde = serde;
  }

  /** Null for any other, and where someone else's code stands between a file and its rows. */
  public static @Nullable FileFormat of(PartitionDesc partition) {
    for (FileFormat format : values()) {
      if (partition.getInputFileFormatClassName().equals(format.inputFormat)
          && format.serde.equals(partition.getDeserializerClassName())
          && !partition.getTableDesc().isNonNative()) {
        return format;
      }
    }
    return null;
  }
}
