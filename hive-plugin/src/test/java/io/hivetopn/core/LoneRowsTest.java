package io.hivetopn.core;

import static io.hivetopn.core.LoneRows.FIRST_TRIAL;
import static io.hivetopn.core.LoneRows.PAUSE;
import static io.hivetopn.core.LoneRows.SAMPLE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class LoneRowsTest {
  private static final int ROWS = 4_000_000;
  private static final int KEYS = 1_000_000;

  @Test
  void uniqueKeysAreOnlySampled() {
    assertThat(rowsExamined(row -> row)).isBetween(FIRST_TRIAL + SAMPLE, ROWS / 20);
  }

  @Test
  void keysThatRepeatAreAllExamined() {
    Random random = new Random(1);
    assertThat(rowsExamined(row -> random.nextInt(3 * KEYS))).isEqualTo(ROWS);
    assertThat(rowsExamined(row -> row / 2)).isEqualTo(ROWS);
  }

  @Test
  void keysThatComeRoundAreExaminedFromTheirSecondRound() {
    assertThat(rowsExamined(row -> row % KEYS)).isGreaterThan(FIRST_TRIAL + ROWS - KEYS - PAUSE);
  }

  @Test
  void newKeysThatRepeatEndTheSampling() {
    assertThat(rowsExamined(row -> row < KEYS ? row : KEYS + row % 100))
        .isGreaterThan(FIRST_TRIAL + ROWS - KEYS - PAUSE);
  }

  private static int rowsExamined(IntUnaryOperator partitionOfRow) {
    LoneRows loneRows = new LoneRows();
    BitSet known = new BitSet();
    int examined = 0;
    int opened = 0;
    for (int row = 0; row < ROWS; row++) {
      int partition = partitionOfRow.applyAsInt(row);
      if (!loneRows.passes(1, examined, opened)) {
        examined++;
        opened += known.get(partition) ? 0 : 1;
        known.set(partition);
      }
    }
    return examined;
  }
}
