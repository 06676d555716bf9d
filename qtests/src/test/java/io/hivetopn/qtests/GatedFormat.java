package io.hivetopn.qtests;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.hivetopn.client.Session;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;

/**
 * Text with lines that steer the task that reads it, so that a test decides the order of events. A
 * gate is a file, and so works across processes. It is open when it exists.
 */
public final class GatedFormat extends TextInputFormat {
  /** Before a gate's path: opens it. */
  public static final String OPEN = "open ";

  /** Waits until it is open. */
  public static final String AWAIT = "await ";

  /** Opens it, and ends the file if another task was first. */
  public static final String FIRST_ONLY = "first ";

  /** Makes a table in a new folder, with a file for each list of lines. Commas part the columns. */
  public static void createTable(
      Session session, String nameAndColumns, Path folder, List<List<String>> files)
      throws IOException {
    Files.createDirectory(folder);
    for (int i = 0; i < files.size(); i++) {
      Files.write(folder.resolve("part-" + i), files.get(i));
    }
    session.run(
        String.format(
            "CREATE EXTERNAL TABLE %s ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS"
                + " INPUTFORMAT '%s' OUTPUTFORMAT '%s'"
                + " LOCATION '%s'",
            nameAndColumns,
            GatedFormat.class.getName(),
            HiveIgnoreKeyTextOutputFormat.class.getName(),
            folder.toUri()));
  }

  /**
   * An interrupt ends the wait quietly: in local mode, a reader that throws harms later queries.
   */
  public static void await(Path gate) {
    while (!Files.exists(gate) && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(10));
    }
  }

  @Override
  protected boolean isSplitable(FileSystem files, org.apache.hadoop.fs.Path file) {
    return false;
  }

  @Override
  public RecordReader<LongWritable, Text> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return new LineRecordReader(job, (FileSplit) split) {
      @Override
      public synchronized boolean next(LongWritable offset, Text text) throws IOException {
        while (super.next(offset, text)) {
          String line = text.toString();
          String gate = StringUtils.substringAfter(line, " ");
          if (gate.isEmpty()) {
            return true;
          } else if (line.startsWith(AWAIT)) {
            await(Paths.get(gate));
          } else if (!new File(gate).createNewFile() && line.startsWith(FIRST_ONLY)) {
            return false;
          }
        }
        return false;
      }
    };
  }
}
