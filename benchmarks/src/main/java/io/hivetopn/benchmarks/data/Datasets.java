package io.hivetopn.benchmarks.data;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * A folder of generated tables. DuckDB computes each Parquet file, and the ORC file is a copy of
 * it, so the rows have one definition.
 */
public final class Datasets {
  /** What SQL would read as a quote or a variable, or Hadoop and DuckDB as a pattern. */
  private static final String SPECIAL = "'$,;:*?[]{}\\%#";

  private final Path root;
  private final PrintWriter progress;

  public Datasets(Path root, PrintWriter progress) {
    this.root = root.toAbsolutePath().normalize();
    this.progress = progress;
    if (StringUtils.containsAny(this.root.toString(), SPECIAL)) {
      throw new IllegalArgumentException(
          "Hive cannot read tables in " + this.root + ". Give --data with none of " + SPECIAL);
    }
  }

  /** Generates the table, unless an earlier run has done so from the same definition. */
  public Dataset get(Table table, Layout layout, long size) throws IOException {
    String kind =
        table.sqlName() + (layout == Layout.FEW_FILES ? "" : "_" + Dataset.lowerCase(layout));
    String name = "%s_%s_%08x".formatted(kind, size, table.selectList().hashCode());
    Dataset dataset = new Dataset(table, layout, size, root.resolve(name));
    if (!Files.exists(dataset.folder())) {
      progress.printf("Generating %,d rows in %s%n", size, dataset.folder());
      // An interrupted run must not leave what looks like a whole table.
      Dataset unfinished = new Dataset(table, layout, size, root.resolve(name + ".unfinished"));
      FileUtils.deleteDirectory(unfinished.folder().toFile());
      IntStream.range(0, dataset.files()).parallel().forEach(part -> write(unfinished, part));
      Files.move(unfinished.folder(), dataset.folder());
    }
    return dataset;
  }

  private static void write(Dataset dataset, int part) {
    Path parquet = dataset.file(Format.PARQUET, part);
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:;jdbc_stream_results=true");
        Statement statement = duckDb.createStatement()) {
      for (Format format : Format.values()) {
        Files.createDirectories(dataset.file(format, part).getParent());
      }
      statement.execute("SET threads = 1");
      statement.execute(
          "COPY (SELECT %s FROM %s) TO '%s' (FORMAT parquet)"
              .formatted(dataset.table().selectList(), source(dataset, part, duckDb), parquet));
      try (ResultSet rows =
          statement.executeQuery(
              "SELECT %s FROM read_parquet('%s')"
                  .formatted(dataset.table().eachColumn(OrcFiles::select), parquet))) {
        OrcFiles.write(rows, dataset.table().orcSchema(), dataset.file(Format.ORC, part));
      }
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot generate " + parquet + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String source(Dataset dataset, int part, Connection duckDb) throws SQLException {
    long from = dataset.firstRow(part);
    long to = dataset.firstRow(part + 1);
    return dataset.table() == Table.STORE_SALES
        ? StoreSales.load(duckDb, dataset.size(), from, to)
        : "(SELECT i, %s AS all_rows, %s AS day FROM range(%s, %s) AS numbers(i))"
            .formatted(dataset.size(), dataset.layout().day(part), from, to);
  }
}
