package io.hivetopn.shell;

import java.io.IOException;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.llap.io.api.LlapProxy;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.io.orc.OrcStruct;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Internal. Stands in for the input format of an ORC partition.
 *
 * <p>Hive keeps an instance of each input format for good, unless its name has "hbase" in it. Under
 * another name, this class would keep the class loader of every connection that has added the jar.
 */
public final class TopNOrcLikeHBase extends OrcInputFormat {
  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    return logic().getSplits(job, wanted);
  }

  @Override
  public RecordReader<NullWritable, OrcStruct> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    // The daemon comes here for a split that its own reader cannot take.
    return LlapProxy.isDaemon()
        ? super.getRecordReader(split, job, reporter)
        : logic().getRecordReader(split, job, reporter);
  }

  @SuppressWarnings("unchecked") // The logic implements it.
  private static InputFormat<NullWritable, OrcStruct> logic() throws IOException {
    try {
      Class<?> loaded = JavaUtils.loadClass("io.hivetopn.scan.orc.OrcScan");
      return (InputFormat<NullWritable, OrcStruct>) loaded.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IOException("hive-topn could not start in this process", e);
    }
  }
}
