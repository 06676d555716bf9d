package io.hivetopn.firstpass;

import java.io.IOException;
import org.apache.hadoop.hive.ql.io.RecordIdentifier;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;

/**
 * A {@link SharedListing} for text, whose lines it reads as Hadoop does but for their keys.
 *
 * <p>Unless a row's key is an identifier, Hive 4 searches the configuration for one at each row,
 * which is two thirds of the cost of a scan. Only a virtual column would show the key, and a scan
 * with one gets no first pass.
 */
public final class SharedTextListing implements InputFormat<RecordIdentifier, Text> {
  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    return SharedListing.splitsOf(hadoops(job), job, wanted);
  }

  @Override
  public RecordReader<RecordIdentifier, Text> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    RecordReader<LongWritable, Text> lines = hadoops(job).getRecordReader(split, job, reporter);
    LongWritable offset = lines.createKey();
    return new RecordReader<RecordIdentifier, Text>() {
      @Override
      public boolean next(RecordIdentifier unused, Text line) throws IOException {
        return lines.next(offset, line);
      }

      @Override
      public RecordIdentifier createKey() {
        return new RecordIdentifier();
      }

      @Override
      public Text createValue() {
        return lines.createValue();
      }

      @Override
      public long getPos() throws IOException {
        return lines.getPos();
      }

      @Override
      public float getProgress() throws IOException {
        return lines.getProgress();
      }

      @Override
      public void close() throws IOException {
        lines.close();
      }
    };
  }

  private static TextInputFormat hadoops(JobConf job) {
    TextInputFormat format = new TextInputFormat();
    format.configure(job);
    return format;
  }
}
