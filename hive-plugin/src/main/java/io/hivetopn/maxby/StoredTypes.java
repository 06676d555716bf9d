package io.hivetopn.maxby;

import static java.util.stream.Collectors.toSet;

import io.hivetopn.compat.Getters;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.Type;

/**
 * What a table's Parquet files hold for its {@code bigint} columns. Other tools store unsigned
 * 32-bit integers and timestamps there, on which Hive's vectorized reader fails.
 *
 * <p>Planning cannot open every file, so it takes one from each of a few partitions.
 */
final class StoredTypes {
  private static final int SAMPLES = 8;

  private StoredTypes() {}

  /** As {@link Uses} would name them: "INT32 INTEGER(32,false) stored for a bigint". */
  static Set<String> of(MapWork work, Configuration conf) {
    Set<String> uses = new LinkedHashSet<>();
    Set<String> bigints = bigintsReadBy(work.getAnyRootOperator());
    List<Path> folders = new ArrayList<>(Getters.partitions(work).keySet());
    int samples = bigints.isEmpty() ? 0 : Math.min(SAMPLES, folders.size());
    try {
      for (int i = 0; i < samples; i++) {
        Path folder = folders.get(i * (folders.size() - 1) / Math.max(1, samples - 1));
        for (Type column : columnsIn(folder, conf)) {
          if (column.isPrimitive() && bigints.contains(column.getName().toLowerCase(Locale.ROOT))) {
            Object meaning = column.getLogicalTypeAnnotation();
            uses.add(
                column.asPrimitiveType().getPrimitiveTypeName()
                    + (meaning == null ? "" : " " + meaning)
                    + " stored for a bigint");
          }
        }
      }
    } catch (IOException | RuntimeException e) {
      uses.add("a file whose schema cannot be read (" + e.getMessage() + ")");
    }
    return uses;
  }

  private static Set<String> bigintsReadBy(Operator<?> scan) {
    return ((TableScanDesc) scan.getConf())
        .getNeededColumns().stream()
            .filter(
                name ->
                    TypeInfoFactory.longTypeInfo.equals(
                        scan.getSchema().getColumnInfo(name).getType()))
            .collect(toSet());
  }

  /** Of the folder's first file. */
  private static List<Type> columnsIn(Path folder, Configuration conf) throws IOException {
    RemoteIterator<? extends FileStatus> files = folder.getFileSystem(conf).listFiles(folder, true);
    while (files.hasNext()) {
      FileStatus file = files.next();
      if (file.getLen() > 0 && FileUtils.HIDDEN_FILES_PATH_FILTER.accept(file.getPath())) {
        try (ParquetFileReader reader =
            ParquetFileReader.open(
                HadoopInputFile.fromStatus(file, conf),
                HadoopReadOptions.builder(conf)
                    .withMetadataFilter(ParquetMetadataConverter.SKIP_ROW_GROUPS)
                    .build())) {
          return reader.getFileMetaData().getSchema().getFields();
        }
      }
    }
    return new ArrayList<>();
  }
}
