package io.hivetopn.benchmarks.data;

import java.nio.file.Path;
import java.util.Locale;

/**
 * A table at one size, on disk.
 *
 * @param size the rows asked for, which TPC-DS meets only roughly
 */
public record Dataset(Table table, long size, Path folder) {
  /** Of each format and at every size. Each is read by one map task. */
  public static final int FILES = 4;

  public String sqlName(Format format) {
    return folder.getFileName() + "_" + lowerCase(format);
  }

  public String createInHive(Format format) {
    return "CREATE EXTERNAL TABLE IF NOT EXISTS %s (%s) STORED AS %s LOCATION '%s'"
        .formatted(sqlName(format), table.hiveColumns(), format, folder(format));
  }

  /** The Parquet files, as DuckDB reads them in a {@code FROM} clause. */
  public String inDuckDb() {
    return "read_parquet('" + folder(Format.PARQUET) + "/*')";
  }

  Path folder(Format format) {
    return folder.resolve(lowerCase(format));
  }

  Path file(Format format, int part) {
    return folder(format).resolve("part-" + part + "." + lowerCase(format));
  }

  private static String lowerCase(Format format) {
    return format.name().toLowerCase(Locale.ROOT);
  }
}
