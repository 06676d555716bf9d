package io.hivetopn.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class GroupLimitTest {
  private static boolean isReached(IntUnaryOperator keyOfRow) {
    GroupLimit limit = new GroupLimit();
    BitSet known = new BitSet();
    int groups = 0;
    for (int row = 0; row < 4 * GroupLimit.MAX_GROUPS; row++) {
      if (limit.isReachedAt(groups, row)) {
        return true;
      }
      int key = keyOfRow.applyAsInt(row);
      groups += known.get(key) ? 0 : 1;
      known.set(key);
    }
    return false;
  }

  @Test
  void keysThatSeldomRepeatReachIt() {
    SplittableRandom random = new SplittableRandom(1);
    assertThat(isReached(row -> random.nextInt(1_000_000))).isTrue();
  }

  @Test
  void keysThatOftenRepeatDoNot() {
    SplittableRandom random = new SplittableRandom(1);
    assertThat(isReached(row -> random.nextInt(400_000))).isFalse();
  }

  /** The back-off has tested only the first rows of the first snapshot. */
  @Test
  void keysThatHaveComeRoundDoNot() {
    assertThat(isReached(row -> row < 16_000 ? row : (row - 16_000) % 300_000)).isFalse();
  }
}
