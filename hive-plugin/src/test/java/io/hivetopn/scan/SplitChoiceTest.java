package io.hivetopn.scan;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Collections.singletonMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.scan.orc.OrcStatistics;
import io.hivetopn.scan.parquet.ParquetStatistics;
import io.hivetopn.scan.zone.Range;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKey;
import io.hivetopn.scan.zone.ZoneKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code ORDER BY dt DESC LIMIT 10} on three days, whose files are made up. */
class SplitChoiceTest {
  private static final List<ZoneKey> BY_DAY =
      singletonList(
          new ZoneKey(
              "dt",
              new KeySpec(
                  TypeInfoFactory.intTypeInfo, ZoneKey.PARTITION_COLUMN, new Direction(true, true)),
              TypeInfoFactory.intTypeInfo));
  private static final long BUDGET = Footers.BUDGET_KB * 1024L;

  private final AtomicInteger footersRead = new AtomicInteger();

  @Test
  void aFewFootersOfTooManyRuleOutTheOtherDays() throws IOException {
    SplitChoice choice = choose(SplitChoice.MAX_FOOTERS + 1, 1, reserve -> {});

    assertThat(choice.survivors())
        .extracting(each -> each.split.getPath().getParent().getName())
        .hasSize(SplitChoice.MAX_FOOTERS + 1)
        .containsOnly("3");
    assertThat(footersRead).hasValue(24);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.4, 3})
  void largeFootersAreParsedInTurn(double shareOfBudget) throws IOException {
    AtomicInteger now = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();

    choose(
        40,
        1,
        reserve -> {
          reserve.accept((long) (shareOfBudget * BUDGET));
          most.accumulateAndGet(now.incrementAndGet(), Math::max);
          // Room for the others to go wrong.
          LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
          now.decrementAndGet();
        });

    assertThat(footersRead).hasValue(40);
    assertThat(most).hasValueBetween(1, shareOfBudget < 1 ? 2 : 1);
  }

  @Test
  void noMoreZonesAreKeptThanTheBudgetHolds() throws IOException {
    long zoneBytes = 400;

    SplitChoice choice =
        choose(100, (int) (Footers.MAX_KEPT_BYTES / zoneBytes / 10), reserve -> {});

    assertThat(choice.survivors()).hasSize(100);
    assertThat(choice.survivors()).filteredOn(each -> each.extents().size() > 1).hasSize(9);
  }

  /** Each file has 8 extents of 17 columns. */
  @ParameterizedTest
  @ValueSource(strings = {"arrow-25.0.0.parquet", "arrow-25.0.0.orc"})
  void eachFormatReservesByTheSizeOfItsFooter(String name) throws IOException {
    Statistics format = name.endsWith("orc") ? new OrcStatistics() : new ParquetStatistics();
    FileSplit split = new FileSplit(Writers.resource(name), 0, Long.MAX_VALUE, new String[0]);
    List<Long> asked = new ArrayList<>();

    format.extents(split, Scans.keys(emptyList()), new JobConf(), asked::add);

    assertThat(asked)
        .filteredOn(bytes -> bytes >= 1024)
        .singleElement()
        .satisfies(bytes -> assertThat(bytes).isBetween(40_000L, 1_000_000L));
  }

  /** Each zone has one row. */
  private SplitChoice choose(int filesADay, int zonesAFile, Consumer<LongConsumer> parsing)
      throws IOException {
    JobConf job = new JobConf();
    job.set("hive.exec.plan", "/plan");
    job.set("hive.execution.engine", "mr");
    MapWork work = new MapWork();
    for (int day = 1; day <= 3; day++) {
      Path directory = new Path("file:/log/" + day);
      PartitionDesc partition = Scans.partition();
      partition.setPartSpec(new LinkedHashMap<>(singletonMap("dt", String.valueOf(day))));
      work.addPathToPartitionInfo(directory, partition);
      FileInputFormat.addInputPath(job, directory);
    }
    Utilities.setMapWork(job, work);
    SplitChoice.Listing listing =
        some -> {
          List<FileSplit> splits = new ArrayList<>();
          for (Path directory : FileInputFormat.getInputPaths(some)) {
            for (int file = 0; file < filesADay; file++) {
              splits.add(new FileSplit(new Path(directory, "f" + file), 0, 1, new String[0]));
            }
          }
          return splits;
        };
    Statistics format =
        new Statistics() {
          @Override
          public List<Extent> extents(
              FileSplit split, ZoneKeys keys, JobConf same, LongConsumer reserve) {
            parsing.accept(reserve);
            footersRead.incrementAndGet();
            return Collections.nCopies(
                zonesAFile, new Extent(0, 1, keys.of(1, key -> Range.UNKNOWN), 1));
          }

          @Override
          public List<Zone> zonesWithin(
              FileSplit split,
              List<Extent> extents,
              ZoneKeys keys,
              JobConf same,
              LongConsumer reserve) {
            return emptyList();
          }
        };
    try {
      ScanSpec spec = Scans.limit(BY_DAY, 10);
      return new SplitChoice(spec, job, listing, any -> format);
    } finally {
      Utilities.clearWorkMapForConf(job);
    }
  }
}
