package io.hivetopn.scan.rule;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.FileFormat;
import io.hivetopn.plan.stage.ScanChain;
import io.hivetopn.scan.ColumnSizes;
import io.hivetopn.scan.orc.OrcStatistics;
import io.hivetopn.scan.parquet.ParquetStatistics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Guesses from one footer whether keys have many values. With a dictionary, 100,000 values take 17
 * bits a row, so a column that takes three bytes has more. A wrong guess costs only time.
 */
public final class StoredKeys {
  private static final Logger LOG = LoggerFactory.getLogger(StoredKeys.class);

  private static final int MIN_BYTES_PER_ROW = 3;

  /** In a smaller file, the dictionary of a few thousand long texts could take as much. */
  private static final int MIN_ROWS = 500_000;

  private StoredKeys() {}

  /** For the keys of the consumer of a scan that has only ORC and Parquet partitions. */
  public static boolean seemMany(ScanChain chain, List<ExprNodeDesc> keys, HiveConf conf) {
    try {
      return sample(chain, conf)
          .filter(sizes -> sizes.rows >= MIN_ROWS)
          .filter(
              sizes ->
                  keys.stream()
                      .map(chain::sourceOf)
                      .filter(source -> source != null && Expressions.isColumn(source))
                      .flatMap(Expressions::columns)
                      .anyMatch(column -> sizes.bytesOf(column) / sizes.rows >= MIN_BYTES_PER_ROW))
          .isPresent();
    } catch (IOException | RuntimeException e) {
      // If the query needs that file, Hive will say what is wrong with it.
      LOG.info("hive-topn could not read a footer to estimate the groups", e);
      return false;
    }
  }

  /** The largest file of the middle partition, as the first and the last are often incomplete. */
  private static Optional<ColumnSizes> sample(ScanChain chain, HiveConf conf) throws IOException {
    List<Map.Entry<Path, PartitionDesc>> partitions =
        new ArrayList<>(Getters.partitions(chain.work).entrySet());
    Map.Entry<Path, PartitionDesc> middle = partitions.get(partitions.size() / 2);
    Path folder = middle.getKey();
    Optional<FileStatus> largest =
        Arrays.stream(
                folder.getFileSystem(conf).listStatus(folder, FileUtils.HIDDEN_FILES_PATH_FILTER))
            .filter(file -> file.isFile() && file.getLen() >= MIN_BYTES_PER_ROW * MIN_ROWS)
            .max(Comparator.comparingLong(FileStatus::getLen));
    if (!largest.isPresent()) {
      return Optional.empty();
    }
    FileSplit whole =
        new FileSplit(largest.get().getPath(), 0, largest.get().getLen(), new String[0]);
    JobConf job = new JobConf(conf);
    return Optional.of(
        FileFormat.of(middle.getValue()) == FileFormat.ORC
            ? OrcStatistics.sizes(whole, job)
            : ParquetStatistics.sizes(whole, job));
  }
}
