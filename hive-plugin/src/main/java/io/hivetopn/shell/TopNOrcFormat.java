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

/** Stands in for the input format of an ORC partition, and gives its logic Hive's own. */
public final class TopNOrcFormat extends OrcInputFormat {
  /** The job property that names the logic. */
  public static final String LOGIC = "hivetopn.scan.orc";

  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    return logic(job).getSplits(job, wanted);
  }

  @Override
  public RecordReader<NullWritable, OrcStruct> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    // The daemon comes here for a split that its own reader cannot take.
    return LlapProxy.isDaemon()
        ? super.getRecordReader(split, job, reporter)
        : logic(job).getRecordReader(split, job, reporter);
  }

  @SuppressWarnings("unchecked") // The logic implements it.
  private static InputFormat<NullWritable, OrcStruct> logic(JobConf job) throws IOException {
    try {
      Class<?> loaded = JavaUtils.loadClass(job.get(LOGIC));
      return (InputFormat<NullWritable, OrcStruct>)
          loaded.getConstructor(InputFormat.class).newInstance(new OrcInputFormat());
    } catch (ReflectiveOperationException e) {
      throw new IOException("hive-topn could not start in this process", e);
    }
  }
}
