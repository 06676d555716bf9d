package io.hivetopn.store;

import static io.hivetopn.store.StoreFixture.answer;
import static io.hivetopn.store.StoreFixture.keys;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.store.StoreFixture.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.statistics.Statistics;

class TopNStorePropertyTest {
  /** With a long common start, prefixes always tie and the bytes decide. */
  @Provide
  Arbitrary<List<Row>> rows() {
    return Combinators.combine(
            Arbitraries.of("", "a long common start "),
            Arbitraries.of(1, 4, 32, 256),
            Arbitraries.of(1, 3, 30, 2000))
        .flatAs(
            (start, groups, keys) ->
                Combinators.combine(below(groups), below(keys), below(30))
                    .as((group, key, words) -> new Row(start + group, start + key, value(words)))
                    .list()
                    .ofMaxSize(400)
                    .withSizeDistribution(RandomDistribution.uniform()));
  }

  @Property(tries = 200, seed = "1")
  void whileMemoryLastsExactlyTheTopIsSent(
      @ForAll TiePolicy policy, @ForAll @IntRange(max = 40) int k, @ForAll("rows") List<Row> rows)
      throws IOException {
    Bound bound = new Bound(policy, k);
    StoreFixture fixture = offerAll(new StoreFixture(bound, 1 << 26), rows);

    assertThat(keys(fixture.finish())).isEqualTo(answer(rows, bound));
  }

  @Property(tries = 400, seed = "2")
  void underAnyBudgetTheAnswerIsAmongWhatIsSent(
      @ForAll TiePolicy policy,
      @ForAll @IntRange(min = 1, max = 12) int k,
      @ForAll @IntRange(min = 1000, max = 40_000) int budget,
      @ForAll("rows") List<Row> rows)
      throws IOException {
    Bound bound = new Bound(policy, k);
    StoreFixture fixture = offerAll(new StoreFixture(bound, budget), rows);

    assertThat(answer(fixture.finish(), bound)).isEqualTo(answer(rows, bound));
    assertThat(fixture.sent).doesNotHaveDuplicates();
    assertThat(fixture.store.peakSizeInBytes()).isLessThanOrEqualTo(budget);
    assertThat(fixture.store.sizeInBytes())
        .isEqualTo(new StoreFixture(bound, 0).store.sizeInBytes());
    Statistics.label("flushed")
        .collect(fixture.store.flushes() > 0)
        .coverage(seen -> seen.check(true).percentage(share -> share > 30));
  }

  /** So many long lists that their trims wait for each other. One group is far busier. */
  @Property(tries = 12, seed = "4")
  void trimsThatWaitLoseNoRow(
      @ForAll TiePolicy policy, @ForAll boolean flushes, @ForAll Random random) throws IOException {
    Bound bound = new Bound(policy, 40);
    StoreFixture fixture = new StoreFixture(bound, flushes ? 400_000 : 1 << 26);
    for (int i = 0; i < 40_000; i++) {
      int group = random.nextInt(4) == 0 ? 0 : random.nextInt(140 + i / 1000);
      fixture.offer("g" + group, "k" + (90_000 - i + random.nextInt(3000)), "");
    }
    fixture.store.checkIntegrity();
    List<Row> sent = fixture.finish();

    assertThat(flushes ? answer(sent, bound) : keys(sent))
        .isEqualTo(answer(fixture.offered, bound));
    assertThat(fixture.store.flushes() > 0).isEqualTo(flushes);
  }

  /** There is a task for each number of attempts, and only its last attempt's rows arrive. */
  @Property(tries = 400, seed = "3")
  void carriedCutoffsLoseNoRowEvenIfTheAttemptThatFoundThemIsLost(
      @ForAll TiePolicy policy,
      @ForAll @IntRange(min = 1, max = 12) int k,
      @ForAll @IntRange(min = 2000, max = 100_000) int budget,
      @ForAll @Size(min = 1, max = 4) List<@IntRange(min = 1, max = 3) Integer> attempts,
      @ForAll("rows") List<Row> rows)
      throws IOException {
    Bound bound = new Bound(policy, k);
    List<Row> shuffled = new ArrayList<>();
    StoreFixture next = new StoreFixture(bound, budget);
    int tasks = attempts.size();
    for (int task = 0; task < tasks; task++) {
      List<Row> split = rows.subList(rows.size() * task / tasks, rows.size() * (task + 1) / tasks);
      StoreFixture last = next;
      for (int attempt = 0; attempt < attempts.get(task); attempt++) {
        last = offerAll(next, split);
        next = new StoreFixture(last);
      }
      shuffled.addAll(last.sent);
    }

    assertThat(answer(shuffled, bound)).isEqualTo(answer(rows, bound));
    assertThat(next.store.peakSizeInBytes()).isLessThanOrEqualTo(budget);
  }

  private static StoreFixture offerAll(StoreFixture fixture, List<Row> rows) throws IOException {
    for (Row row : rows) {
      fixture.offer(row.group, row.order, row.value);
      fixture.store.checkIntegrity();
    }
    return fixture;
  }

  private static Arbitrary<Integer> below(int end) {
    return Arbitraries.integers()
        .between(0, end - 1)
        .withDistribution(RandomDistribution.uniform());
  }

  private static String value(int words) {
    return String.join("", Collections.nCopies(words, "value"));
  }
}
