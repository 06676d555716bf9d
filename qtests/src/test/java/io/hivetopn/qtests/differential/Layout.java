package io.hivetopn.qtests.differential;

import java.util.Locale;

/** How a table is stored. */
enum Layout {
  ORC("ORC", 6000),
  PARTITIONED("ORC", 9000),
  /** Some of its rows have been deleted. */
  TRANSACTIONAL("ORC", 4000),
  /** Its first file was written before half of its columns were added. */
  EVOLVED("ORC", 7000),
  PARQUET("PARQUET", 2500),
  /** Partitions of several files with small zones, and values that mostly follow the id. */
  CLUSTERED_ORC("ORC", 16_000),
  CLUSTERED_PARQUET("PARQUET", 4000),
  TEXT("TEXTFILE", 900),
  /** The other side of joins, too. */
  SMALL("ORC", 300),
  /** One file of a few columns, long enough for the reader and the sink to back off unprompted. */
  LARGE("ORC", 150_000);

  final String format;
  final int rows;

  Layout(String format, int rows) {
    this.format = format;
    this.rows = rows;
  }

  boolean isClustered() {
    return this == CLUSTERED_ORC || this == CLUSTERED_PARQUET;
  }

  String tableName() {
    return "t_" + name().toLowerCase(Locale.ROOT);
  }
}
