package io.hivetopn.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class BestGroupsTest {
  /** A row's group is its number modulo 16, and its key the quotient. */
  @Property(seed = "1", tries = 300)
  void kGroupsHaveReachedEachCutoff(
      @ForAll @Size(max = 200) List<@IntRange(max = 1023) Integer> rows,
      @ForAll @IntRange(min = 1, max = 8) int k,
      @ForAll @IntRange(max = 4000) int budget) {
    BestGroups groups = new BestGroups(k, budget);
    Map<Integer, Integer> best = new HashMap<>();
    Slice cutoff = new Slice();
    for (int row : rows) {
      best.merge(row % 16, row / 16, Math::min);
      if (groups.offer(sliceOf(row % 16), sliceOf(row / 16), cutoff)) {
        int key = cutoff.copy()[0];
        assertThat(best.values())
            .filteredOn(reached -> reached <= key)
            .hasSizeGreaterThanOrEqualTo(k);
      }
    }
  }

  @Test
  void aGroupThatOwnsTheBestKeysCountsOnce() {
    BestGroups groups = new BestGroups(2, 1 << 20);
    Slice cutoff = new Slice();
    for (int key = 9; key > 0; key--) {
      assertThat(groups.offer(sliceOf(1), sliceOf(key), cutoff)).isFalse();
    }

    assertThat(groups.offer(sliceOf(2), sliceOf(50), cutoff)).isTrue();
    assertThat(cutoff.copy()).containsExactly(50);
  }

  private static Slice sliceOf(int value) {
    Slice slice = new Slice();
    slice.set(new byte[] {(byte) value}, 0, 1);
    return slice;
  }
}
