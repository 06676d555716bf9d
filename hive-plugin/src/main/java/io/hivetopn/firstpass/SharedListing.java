package io.hivetopn.firstpass;

import static java.util.Arrays.asList;

import io.hivetopn.plan.edit.InputFormats;
import io.hivetopn.task.Specs;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Gives both passes over a table the same splits. If each listed the files itself, one that arrived
 * in between would be counted by only one of them, and a group of the answer could be dropped.
 *
 * <p>Tez makes the splits of all vertices of a query in one process. Whichever pass asks first
 * lists the files, and the other takes that list away. After a restart of that process, which
 * forgets the list, {@link CandidateFilter} drops nothing.
 */
public final class SharedListing implements InputFormat<NullWritable, Object> {
  /** A query that fails in between leaves its list behind. */
  private static final long ABANDONED_AFTER_NANOS = TimeUnit.HOURS.toNanos(1);

  private static final Map<List<String>, Listing> WAITING = new HashMap<>();

  private static final class Listing extends FutureTask<InputSplit[]> {
    final long createdAt = System.nanoTime();

    Listing(Callable<InputSplit[]> listing) {
      super(listing);
    }
  }

  private final InputFormat<NullWritable, Object> hives;

  public SharedListing(InputFormat<NullWritable, Object> hives) {
    this.hives = hives;
  }

  @Override
  public RecordReader<NullWritable, Object> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return hives.getRecordReader(split, job, reporter);
  }

  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    return splitsOf(hives, job, wanted);
  }

  static InputSplit[] splitsOf(InputFormat<?, ?> hives, JobConf job, int wanted)
      throws IOException {
    ListingSpec spec = Specs.read(job.getRaw(InputFormats.SPEC), ListingSpec.class);
    JobConf own = new JobConf(job);
    own.set(ColumnProjectionUtils.READ_COLUMN_IDS_CONF_STR, spec.columnIds);
    own.set(ColumnProjectionUtils.READ_COLUMN_NAMES_CONF_STR, spec.columnNames);
    // Hive finds the directories of an insert-only table in parallel, and so in any order.
    Path[] directories = FileInputFormat.getInputPaths(job);
    Arrays.sort(directories);
    List<String> key = asList(spec.id, Arrays.toString(directories));
    FutureTask<InputSplit[]> splits = takeOrLeave(key, () -> hives.getSplits(own, wanted));
    // Does nothing in the thread that comes second.
    splits.run();
    try {
      return splits.get().clone();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("while the other pass was listing the files");
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    }
  }

  private static synchronized FutureTask<InputSplit[]> takeOrLeave(
      List<String> key, Callable<InputSplit[]> listing) {
    Listing shared = WAITING.remove(key);
    if (shared == null) {
      WAITING.values().removeIf(old -> System.nanoTime() - old.createdAt > ABANDONED_AFTER_NANOS);
      shared = new Listing(listing);
      WAITING.put(key, shared);
    }
    return shared;
  }
}
