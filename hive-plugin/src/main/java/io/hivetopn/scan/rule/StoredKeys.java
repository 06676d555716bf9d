package io.hivetopn.scan.rule;

import io.hivetopn.plan.graph.FileFormat;
import io.hivetopn.plan.stage.ScanChain;
import io.hivetopn.scan.ColumnSizes;
import io.hivetopn.scan.orc.OrcStatistics;
import io.hivetopn.scan.parquet.ParquetStatistics;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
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
                  chain
                      .columnsAmong(keys)
                      .anyMatch(column -> sizes.bytesOf(column) / sizes.rows >= MIN_BYTES_PER_ROW))
          .isPresent();
    } catch (IOException | RuntimeException e) {
      // If the query needs that file, Hive will say what is wrong with it.
      LOG.info("hive-topn could not read a footer to estimate the groups", e);
      return false;
    }
  }

  private static Optional<ColumnSizes> sample(ScanChain chain, HiveConf conf) throws IOException {
    FileSplit file = chain.fileToSample((long) MIN_BYTES_PER_ROW * MIN_ROWS, conf).orElse(null);
    if (file == null) {
      return Optional.empty();
    }
    JobConf job = new JobConf(conf);
    return Optional.of(
        FileFormat.of(chain.middlePartition().getValue()) == FileFormat.ORC
            ? OrcStatistics.sizes(file, job)
            : ParquetStatistics.sizes(file, job));
  }
}
