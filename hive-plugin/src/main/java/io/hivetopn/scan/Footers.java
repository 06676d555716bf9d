package io.hivetopn.scan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.hivetopn.cutoff.Cutoff;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKeys;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the statistics of many files at once. A file that fails, or that comes when the budget is
 * spent, tells nothing.
 */
final class Footers {
  private static final Logger LOG = LoggerFactory.getLogger(Footers.class);

  /** They mostly wait. At 20 ms a request, this many read some 500 footers a second. */
  private static final int THREADS = 32;

  /** For the footers that are being parsed. */
  static final int BUDGET_KB =
      (int) (Math.min(Runtime.getRuntime().maxMemory() / 4, 1 << 30) >> 10);

  /** For the zones that a scan keeps. */
  static final long MAX_KEPT_BYTES = BUDGET_KB * 1024L / 2;

  /** Tez makes the splits of several scans at once. */
  private static final Semaphore FREE_KB = new Semaphore(BUDGET_KB, /* fair= */ true);

  private final AtomicLong keptBytes = new AtomicLong();
  private final ScanSpec spec;
  private final JobConf job;
  private final Function<PartitionDesc, @Nullable Statistics> formats;

  Footers(ScanSpec spec, JobConf job, Function<PartitionDesc, @Nullable Statistics> formats) {
    this.spec = spec;
    this.job = job;
    this.formats = formats;
  }

  /** The splits of each file. */
  static List<List<Candidate>> byFile(Collection<Candidate> candidates) {
    return new ArrayList<>(
        candidates.stream()
            .collect(groupingBy(each -> each.split.getPath(), LinkedHashMap::new, toList()))
            .values());
  }

  /** Tells each split its extents. */
  void read(List<List<Candidate>> files) throws IOException {
    List<List<Extent>> extents =
        forEach(
            files,
            (format, file, keys, reserve) -> format.extents(file.get(0).split, keys, job, reserve),
            extent -> extent.zone);
    for (int i = 0; i < files.size(); i++) {
      for (Candidate candidate : files.get(i)) {
        candidate.learn(extents.get(i));
      }
    }
  }

  /** The smallest zones of the extents that the cutoff leaves. */
  List<Zone> readIndexes(List<List<Candidate>> files, @Nullable Cutoff cutoff) throws IOException {
    Reading<Zone> reading =
        (format, file, keys, reserve) -> {
          List<Extent> left =
              file.stream()
                  .flatMap(candidate -> candidate.extents().stream())
                  .filter(extent -> extent.zone.rows > 0 && !extent.zone.isExcludedBy(cutoff))
                  .collect(toList());
          return format.zonesWithin(file.get(0).split, left, keys, job, reserve);
        };
    return forEach(files, reading, zone -> zone).stream().flatMap(List::stream).collect(toList());
  }

  private interface Reading<T> {
    List<T> of(Statistics format, List<Candidate> file, ZoneKeys keys, LongConsumer reserve)
        throws IOException;
  }

  private <T> List<List<T>> forEach(
      List<List<Candidate>> files, Reading<T> reading, Function<T, Zone> zoneOf)
      throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      List<Future<List<T>>> pending = new ArrayList<>();
      for (List<Candidate> file : files) {
        PrivilegedExceptionAction<List<T>> action = () -> orNothing(file, reading, zoneOf);
        pending.add(threads.submit(() -> user.doAs(action)));
      }
      List<List<T>> results = new ArrayList<>();
      for (Future<List<T>> result : pending) {
        results.add(result.get());
      }
      return results;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while reading footers");
    } catch (ExecutionException e) {
      throw new IOException(e);
    } finally {
      threads.shutdownNow();
    }
  }

  private <T> List<T> orNothing(
      List<Candidate> file, Reading<T> reading, Function<T, Zone> zoneOf) {
    Candidate first = file.get(0);
    Statistics format = formats.apply(first.partition);
    if (format == null || keptBytes.get() > MAX_KEPT_BYTES) {
      return new ArrayList<>();
    }
    try (Reservation heap = new Reservation()) {
      List<T> found =
          reading.of(
              format, file, new ZoneKeys(spec.zoneKeys, spec.bound, first.partition, job), heap);
      long bytes = found.stream().map(zoneOf).mapToLong(Zone::heapBytes).sum();
      return keptBytes.addAndGet(bytes) > MAX_KEPT_BYTES ? new ArrayList<>() : found;
    } catch (IOException | RuntimeException | LinkageError e) {
      LOG.info("hive-topn has no statistics of {}: {}", first.split.getPath(), e.toString());
      return new ArrayList<>();
    }
  }

  /** A footer that is larger than the budget is parsed alone. */
  private static final class Reservation implements LongConsumer, AutoCloseable {
    private int heldKb;

    /** Only the first kilobyte or more counts: threads that held some and waited would deadlock. */
    @Override
    public void accept(long bytes) {
      if (heldKb == 0 && bytes >> 10 > 0) {
        heldKb = (int) Math.min(bytes >> 10, BUDGET_KB);
        FREE_KB.acquireUninterruptibly(heldKb);
      }
    }

    @Override
    public void close() {
      FREE_KB.release(heldKb);
    }
  }
}
