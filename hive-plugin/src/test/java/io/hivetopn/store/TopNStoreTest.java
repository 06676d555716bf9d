package io.hivetopn.store;

import static io.hivetopn.store.StoreFixture.answer;
import static io.hivetopn.store.StoreFixture.keys;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TopNStoreTest {
  private static final long PLENTY = 1 << 26;

  @ParameterizedTest
  @EnumSource(TiePolicy.class)
  void sendsExactlyTheTopOfEverySequenceOfSixKeysFromFour(TiePolicy policy) throws IOException {
    for (int k = 0; k <= 7; k++) {
      Bound bound = new Bound(policy, k);
      for (int sequence = 0; sequence < 1 << 12; sequence++) {
        StoreFixture fixture = new StoreFixture(bound, PLENTY);
        for (int shift = 0; shift < 12; shift += 2) {
          fixture.offer("", Integer.toString((sequence >> shift) & 3), "v" + shift);
        }
        assertThat(keys(fixture.finish())).isEqualTo(answer(fixture.offered, bound));
      }
    }
  }

  @Test
  void groupsWithOneHashStayApart() throws IOException {
    int[] sent = {0};
    TopNStore store = new TopNStore(new Bound(TiePolicy.ROWS, 1), PLENTY, (k, v, h) -> sent[0]++);
    RowKey key = new RowKey();
    for (byte name = 0; name < 3; name++) {
      key.group().setBytes(new byte[] {name}, 0, 1);
      key.group().word = 42;
      store.offer(key, 0, new Slice());
    }
    key.group().setWord(42);
    store.offer(key, 0, new Slice());
    store.finish();

    assertThat(sent[0]).isEqualTo(4);
  }

  @Test
  void evictedSpaceIsReused() {
    StoreFixture fixture = new StoreFixture(new Bound(TiePolicy.ROWS, 10), PLENTY);
    for (int i = 999_999; i > 900_000; i--) {
      assertThat(fixture.offer("p", Integer.toString(i), "value")).isEqualTo(Verdict.STORE);
    }
    assertThat(fixture.store.peakSizeInBytes()).isLessThan(4096);
  }

  @Test
  void aHugeKAllocatesNothingUpFront() {
    StoreFixture fixture = new StoreFixture(new Bound(TiePolicy.ROWS, 2_000_000_000), PLENTY);
    fixture.offer("p", "a", "value");
    assertThat(fixture.store.peakSizeInBytes()).isLessThan(2048);
  }

  @Test
  void aRowLargerThanTheBudgetIsForwardedWithoutAFlush() {
    StoreFixture fixture = new StoreFixture(new Bound(TiePolicy.ROWS, 5), 1 << 16);
    fixture.offer("p", "b", "small");

    assertThat(fixture.offer("p", "a", text(1 << 17))).isEqualTo(Verdict.FORWARD);
    assertThat(fixture.store.flushes()).isZero();
  }

  @Test
  void aRowLargerThanAPageIsHeld() throws IOException {
    StoreFixture fixture = new StoreFixture(new Bound(TiePolicy.ROWS, 1), PLENTY);
    for (String order : new String[] {"c", "b", "a"}) {
      fixture.offer("p", order, text(3 * Arena.MAX_PAGE_BYTES));
    }
    assertThat(keys(fixture.finish())).containsExactly("p/a");
  }

  @Test
  void aFlushKeepsTheCutoffs() {
    StoreFixture fixture = new StoreFixture(new Bound(TiePolicy.ROWS_WITH_TIES, 1), 1 << 16);
    fixture.offer("quiet", "m", "");
    while (fixture.store.flushes() < 3) {
      fixture.offer("tied", "m", text(100));
    }

    assertThat(fixture.offer("quiet", "n", "")).isEqualTo(Verdict.EXCLUDE);
    assertThat(fixture.offer("quiet", "m", "")).isEqualTo(Verdict.STORE);
    assertThat(fixture.store.groupsForgotten()).isZero();
  }

  @Test
  void aCarriedCutoffExcludesOnlyWorseRowsEvenAfterAFlush() throws IOException {
    StoreFixture earlier = new StoreFixture(new Bound(TiePolicy.ROWS, 1), 1 << 16);
    earlier.offer("p", "m", "");
    StoreFixture next = new StoreFixture(earlier);
    for (int i = 0; next.store.flushes() == 0; i++) {
      next.offer("other" + i, "m", text(2000));
    }

    assertThat(next.offer("p", "n", "")).isEqualTo(Verdict.EXCLUDE);
    assertThat(next.offer("p", "m", "")).isEqualTo(Verdict.STORE);
    assertThat(next.offer("p", "m", "")).isEqualTo(Verdict.EXCLUDE);
  }

  @Test
  void aKeyThatComesAgainAfterAFlushIsNotCountedTwice() {
    StoreFixture fixture = new StoreFixture(new Bound(TiePolicy.DISTINCT_KEYS, 2), 1 << 16);
    while (fixture.store.flushes() < 2) {
      fixture.offer("p", "a", text(100));
    }
    assertThat(fixture.offer("p", "b", "")).isEqualTo(Verdict.STORE);
  }

  @Test
  void groupsAreForgottenWhenTheirCutoffsFillTheBudget() {
    StoreFixture fixture = new StoreFixture(new Bound(TiePolicy.ROWS, 1), 1 << 16);
    for (int i = 0; i < 10_000; i++) {
      assertThat(fixture.offer("p" + i, "a", "")).isEqualTo(Verdict.STORE);
    }
    assertThat(fixture.store.groupsForgotten()).isPositive();
  }

  private static String text(int length) {
    return String.join("", Collections.nCopies(length, "x"));
  }
}
