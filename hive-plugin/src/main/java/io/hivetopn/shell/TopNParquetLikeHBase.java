package io.hivetopn.shell;

import java.io.IOException;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.llap.io.api.LlapProxy;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Internal. Stands in for the input format of a Parquet partition. {@code TopNOrcLikeHBase}
 * explains the name.
 */
public final class TopNParquetLikeHBase extends MapredParquetInputFormat {
  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    return logic().getSplits(job, wanted);
  }

  @Override
  public RecordReader<NullWritable, ArrayWritable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    // The daemon has given its cache to this instance.
    return LlapProxy.isDaemon()
        ? super.getRecordReader(split, job, reporter)
        : logic().getRecordReader(split, job, reporter);
  }

  @SuppressWarnings("unchecked") // The logic implements it.
  private static InputFormat<NullWritable, ArrayWritable> logic() throws IOException {
    try {
      Class<?> loaded = JavaUtils.loadClass("io.hivetopn.scan.parquet.ParquetScan");
      return (InputFormat<NullWritable, ArrayWritable>) loaded.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IOException("hive-topn could not start in this process", e);
    }
  }
}
