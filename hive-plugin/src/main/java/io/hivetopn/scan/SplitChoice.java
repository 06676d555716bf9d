package io.hivetopn.scan;

import static java.util.Arrays.asList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.cutoff.Cutoff;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.Zones;
import io.hivetopn.task.Counter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides, before any task starts, which splits can hold a row of the answer.
 *
 * <p>For {@code ORDER BY dt DESC, ts DESC LIMIT 100} it lists the latest partition and reads its
 * footers. If those prove 100 rows, no other directory is even listed. Otherwise it goes on with
 * two partitions, then four. For {@code ORDER BY ts DESC} it needs the footers of all files, so it
 * first reads a few to see whether that can pay.
 */
public final class SplitChoice {
  private static final Logger LOG = LoggerFactory.getLogger(SplitChoice.class);

  /** One process reads these while the cluster waits. */
  static final int MAX_FOOTERS = 5_000;

  private static final int MAX_INDEXES = 1_000;
  private static final int SAMPLED_FOOTERS = 8;

  /** On random keys k zones remain, and skipping fewer than three in four saves little. */
  private static final int MIN_ZONES_PER_ROW = 4;

  /** Hive's own way to make the splits of a job's input paths. */
  public interface Listing {
    List<FileSplit> splits(JobConf job) throws IOException;
  }

  private final ScanSpec spec;
  private final JobConf job;
  private final Listing listing;
  private final Partitions partitions;
  private final Footers footers;

  private final List<Candidate> candidates = new ArrayList<>();
  private int footersLeft = MAX_FOOTERS;
  private @Nullable Cutoff proved;

  private final Skipped skipped = new Skipped();

  /**
   * Makes the choice for the job's input paths.
   *
   * @param formats null for a partition whose files have no statistics
   */
  public SplitChoice(
      ScanSpec spec,
      JobConf job,
      Listing listing,
      Function<PartitionDesc, @Nullable Statistics> formats)
      throws IOException {
    this.spec = spec;
    this.job = job;
    this.listing = listing;
    partitions = new Partitions(spec, job);
    footers = new Footers(spec, job, formats);
    List<Path> directories = asList(FileInputFormat.getInputPaths(job));
    if (spec.statisticsProveABound()) {
      proveBestFirst(directories);
      proveByIndexes();
    } else {
      List<Candidate> all = list(directories);
      // A partition's value already gives an order.
      if (!spec.zoneKeys.get(0).isPartitionColumn()) {
        readFootersIfTheyPay(all);
      }
    }
    dropExcluded(directories);
    LOG.info(
        "hive-topn has read {} footers, and leaves {} splits: {}",
        MAX_FOOTERS - footersLeft,
        candidates.size(),
        skipped);
  }

  /** The best first. */
  public List<Candidate> survivors() {
    return candidates;
  }

  public Skipped skipped() {
    return skipped;
  }

  @Nullable Cutoff proved() {
    return proved;
  }

  private void proveBestFirst(List<Path> directories) throws IOException {
    TreeMap<Zone, List<Path>> pending = new TreeMap<>(Zone.BEST_FIRST);
    for (Path directory : directories) {
      Zone zone = partitions.zoneOf(partitions.of(directory));
      pending.computeIfAbsent(zone, same -> new ArrayList<>()).add(directory);
    }
    for (int values = nest(directories) ? pending.size() : 1; !pending.isEmpty(); values *= 2) {
      List<Path> wave = new ArrayList<>();
      for (int i = 0; i < values && !pending.isEmpty(); i++) {
        wave.addAll(pending.pollFirstEntry().getValue());
      }
      List<Candidate> listed = list(wave);
      List<List<Candidate>> files = Footers.byFile(listed);
      if (files.size() > footersLeft && spec.zoneKeys.get(0).isPartitionColumn()) {
        readUntilProved(files);
      } else if (pending.isEmpty()) {
        readFootersIfTheyPay(listed);
      } else {
        readFooters(files);
      }
      proved = Zones.provedCutoff(zonesOf(candidates), spec.bound.k());
      pending.keySet().removeIf(zone -> zone.isExcludedBy(proved));
    }
  }

  /** Of too many files to read, a few prove enough rows to rule out the worse partitions. */
  private void readUntilProved(List<List<Candidate>> files) throws IOException {
    files.sort(Comparator.comparing(file -> file.get(0).bestZone(), Zone.BEST_FIRST));
    for (int read = 0;
        footersLeft > 0 && Zones.provedCutoff(zonesOf(candidates), spec.bound.k()) == null; ) {
      int more = Math.min(read + SAMPLED_FOOTERS, footersLeft);
      readFooters(files.subList(read, read + more));
      read += more;
    }
  }

  /** A file in a partition within another has the inner one's value, but is listed under both. */
  private static boolean nest(List<Path> directories) {
    Set<Path> all = new HashSet<>(directories);
    for (Path directory : directories) {
      for (Path above = directory.getParent(); above != null; above = above.getParent()) {
        if (all.contains(above)) {
          return true;
        }
      }
    }
    return false;
  }

  private List<Candidate> list(List<Path> directories) throws IOException {
    JobConf narrowed = new JobConf(job);
    FileInputFormat.setInputPaths(narrowed, directories.toArray(new Path[0]));
    List<Candidate> listed = new ArrayList<>();
    for (FileSplit split : listing.splits(narrowed)) {
      PartitionDesc partition = partitions.of(split.getPath());
      listed.add(new Candidate(split, partition, partitions.zoneOf(partition)));
    }
    listed.sort(
        Comparator.<Candidate, Path>comparing(each -> each.split.getPath())
            .thenComparingLong(each -> each.split.getStart()));
    candidates.addAll(listed);
    return listed;
  }

  private void readFootersIfTheyPay(List<Candidate> listed) throws IOException {
    List<List<Candidate>> files = Footers.byFile(listed);
    if (files.isEmpty() || files.size() > footersLeft) {
      return;
    }
    List<List<Candidate>> sample = new ArrayList<>();
    List<List<Candidate>> others = new ArrayList<>();
    int step = (files.size() + SAMPLED_FOOTERS - 1) / SAMPLED_FOOTERS;
    for (int i = 0; i < files.size(); i++) {
      (i % step == 0 ? sample : others).add(files.get(i));
    }
    readFooters(sample);
    List<Candidate> sampled = sample.stream().flatMap(List::stream).collect(toList());
    if (Zones.differ(zonesOf(sampled))
        || (spec.statisticsProveABound() && areManyTimesK(step * smallestZones(sampled)))) {
      readFooters(others);
    }
  }

  private void readFooters(List<List<Candidate>> files) throws IOException {
    if (files.size() <= footersLeft) {
      footersLeft -= files.size();
      footers.read(files);
    }
  }

  /** A few large stripes of random keys prove nothing, but their many row groups do. */
  private void proveByIndexes() throws IOException {
    List<Zone> extents = zonesOf(candidates);
    List<Candidate> left = new ArrayList<>(candidates);
    left.removeIf(candidate -> candidate.bestZone().isExcludedBy(proved));
    boolean pays =
        spec.has(ScanSpec.Trait.OPENS_FILES)
            && extents.size() < Math.min(2L * spec.bound.k(), MAX_INDEXES)
            && zonesOf(left).size() > 1
            && !Zones.differ(extents)
            && areManyTimesK(smallestZones(left));
    if (pays) {
      List<Zone> smallest = footers.readIndexes(Footers.byFile(left), proved);
      Cutoff tighter = Zones.provedCutoff(smallest, spec.bound.k());
      proved = tighter == null ? proved : tighter.merge(proved);
    }
  }

  private long smallestZones(List<Candidate> some) {
    boolean opensFiles = spec.has(ScanSpec.Trait.OPENS_FILES);
    return some.stream()
        .flatMap(candidate -> candidate.extents().stream())
        .filter(extent -> extent.zone.rows > 0)
        .mapToLong(extent -> opensFiles ? extent.smallerZones : 1)
        .sum();
  }

  private boolean areManyTimesK(long zones) {
    return zones >= (long) MIN_ZONES_PER_ROW * spec.bound.k();
  }

  private void dropExcluded(List<Path> directories) throws IOException {
    Set<PartitionDesc> unread = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Path directory : proved == null ? Collections.<Path>emptyList() : directories) {
      PartitionDesc partition = partitions.of(directory);
      if (partitions.zoneOf(partition).isExcludedBy(proved)) {
        unread.add(partition);
      }
    }
    TreeMap<Zone, List<Candidate>> left = new TreeMap<>(Zone.BEST_FIRST);
    for (Candidate candidate : candidates) {
      Zone best = candidate.bestZone();
      if (best.isExcludedBy(proved)) {
        unread.add(candidate.partition);
        skipped.add(Counter.TOPN_SCAN_FILES_SKIPPED, 1);
        candidate.zones().forEach(z -> skipped.add(Counter.TOPN_SCAN_ROWS_SKIPPED, z.rows));
      } else {
        left.computeIfAbsent(best, same -> new ArrayList<>()).add(candidate);
      }
    }
    candidates.clear();
    left.values().forEach(candidates::addAll);
    candidates.forEach(candidate -> unread.remove(candidate.partition));
    skipped.add(Counter.TOPN_SCAN_PARTITIONS_SKIPPED, unread.size());
  }

  private static List<Zone> zonesOf(List<Candidate> some) {
    return some.stream().flatMap(candidate -> candidate.zones().stream()).collect(toList());
  }
}
