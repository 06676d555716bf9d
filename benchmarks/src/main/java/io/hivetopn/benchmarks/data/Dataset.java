package io.hivetopn.benchmarks.data;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A table at one size, on disk.
 *
 * @param size the rows asked for, which TPC-DS meets only roughly
 */
public record Dataset(Table table, Layout layout, long size, Path folder) {
  /** The map tasks that read a table, and the files of most. */
  public static final int FILES = 4;

  private static final LocalDate FIRST_DAY = LocalDate.of(2025, 1, 1);

  public String sqlName(Format format) {
    return folder.getFileName() + "_" + lowerCase(format);
  }

  /** Statements that declare it under a name, on the file system that has a scheme. */
  public List<String> createInHive(Format format, String name, String scheme) {
    List<String> statements = new ArrayList<>();
    statements.add(
        "CREATE EXTERNAL TABLE IF NOT EXISTS %s (%s) %s STORED AS %s LOCATION '%s://%s'"
            .formatted(
                name,
                table.hiveColumns(),
                layout.isPartitioned() ? "PARTITIONED BY (dt string)" : "",
                format,
                scheme,
                folder(format)));
    if (layout.isPartitioned()) {
      statements.add("MSCK REPAIR TABLE " + name);
    }
    return statements;
  }

  /** The Parquet files, as DuckDB reads them in a {@code FROM} clause. */
  public String inDuckDb() {
    return "read_parquet('" + folder(Format.PARQUET) + "/**')";
  }

  int files() {
    return (int) -Math.floorDiv(-size, layout.rowsPerFile(size));
  }

  long firstRow(int part) {
    return Math.min(size, part * layout.rowsPerFile(size));
  }

  Path file(Format format, int part) {
    Path directory =
        layout.isPartitioned()
            ? folder(format).resolve("dt=" + FIRST_DAY.plusDays(layout.day(part)))
            : folder(format);
    String number = layout == Layout.FEW_FILES ? "" + part : "%05d".formatted(part);
    return directory.resolve("part-" + number + "." + lowerCase(format));
  }

  private Path folder(Format format) {
    return folder.resolve(lowerCase(format));
  }

  static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
