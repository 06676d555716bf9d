package io.hivetopn.core;

import static io.hivetopn.core.StoreFixture.answer;
import static io.hivetopn.core.StoreFixture.keys;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.core.StoreFixture.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;

class TopNStorePropertyTest {
  @Property(tries = 300, seed = "1")
  void whileMemoryLastsExactlyTheTopIsSent(
      @ForAll TiePolicy policy, @ForAll @IntRange(max = 40) int k, @ForAll long seed)
      throws IOException {
    Bound bound = new Bound(policy, k);
    StoreFixture fixture = filled(bound, 1 << 26, seed);

    assertThat(keys(fixture.finish())).isEqualTo(answer(fixture.offered, bound));
  }

  @Property(tries = 600, seed = "2")
  void underAnyBudgetTheAnswerIsAmongWhatIsSent(
      @ForAll TiePolicy policy,
      @ForAll @IntRange(min = 1, max = 12) int k,
      @ForAll @IntRange(min = 1000, max = 40_000) int budget,
      @ForAll long seed)
      throws IOException {
    Bound bound = new Bound(policy, k);
    StoreFixture fixture = filled(bound, budget, seed);

    assertThat(answer(fixture.finish(), bound)).isEqualTo(answer(fixture.offered, bound));
    assertThat(fixture.sent).doesNotHaveDuplicates();
    assertThat(fixture.store.peakSizeInBytes()).isLessThanOrEqualTo(budget);
    assertThat(fixture.store.sizeInBytes())
        .isEqualTo(new StoreFixture(bound, 0).store.sizeInBytes());
    Statistics.label("flushed")
        .collect(fixture.store.flushes() > 0)
        .coverage(seen -> seen.check(true).percentage(share -> share > 30));
  }

  @Property(tries = 600, seed = "3")
  void inheritedCutoffsLoseNoRowEvenIfTheAttemptThatFoundThemIsLost(
      @ForAll TiePolicy policy,
      @ForAll @IntRange(min = 1, max = 12) int k,
      @ForAll @IntRange(min = 2000, max = 100_000) int budget,
      @ForAll long seed)
      throws IOException {
    Bound bound = new Bound(policy, k);
    Random random = new Random(seed);
    List<Row> input = filled(bound, 0, seed).offered;
    List<Row> shuffled = new ArrayList<>();
    StoreFixture attempt = new StoreFixture(bound, budget);
    for (int from = 0; from < input.size(); ) {
      int to = Math.min(input.size(), from + 1 + random.nextInt(input.size()));
      StoreFixture lastAttempt;
      do {
        lastAttempt = attempt;
        for (Row row : input.subList(from, to)) {
          attempt.offer(row.partition, row.order, row.value);
        }
        attempt = new StoreFixture(attempt);
      } while (random.nextBoolean());
      shuffled.addAll(lastAttempt.sent);
      from = to;
    }

    assertThat(answer(shuffled, bound)).isEqualTo(answer(input, bound));
    assertThat(attempt.store.peakSizeInBytes()).isLessThanOrEqualTo(budget);
  }

  private static StoreFixture filled(Bound bound, long budget, long seed) {
    Random random = new Random(seed);
    StoreFixture fixture = new StoreFixture(bound, budget);
    int partitions = 1 << random.nextInt(9);
    int distinctKeys = 1 << random.nextInt(12);
    // With a long common start, prefixes always tie and the bytes decide.
    String commonStart = random.nextBoolean() ? "" : "a long common start ";
    for (int rows = random.nextInt(1500); rows > 0; rows--) {
      fixture.offer(
          commonStart + random.nextInt(partitions),
          commonStart + random.nextInt(distinctKeys),
          String.join("", Collections.nCopies(random.nextInt(30), "value")));
    }
    return fixture;
  }
}
