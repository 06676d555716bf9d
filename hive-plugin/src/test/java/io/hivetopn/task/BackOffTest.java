package io.hivetopn.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackOffTest {
  private static final int TRIAL = BackOff.FORECAST_ROWS;
  private static final int SAMPLE = BackOff.SAMPLE_ROWS;
  private static final int MAX_PAUSE = SAMPLE * BackOff.LONGEST_PAUSE * 3 / 2;
  private static final int ROWS = 4_000_000;
  private static final int KEYS = 1_000_000;

  private final BackOff backOff = new BackOff(0.8);
  private long kept;

  @Test
  void pausesDoubleUpToALimitAndStartOverAfterAGoodTrial() {
    assertThat(new int[] {pause(81), pause(99), pause(99), pause(99), pause(99), pause(99)})
        .containsExactly(400, 800, 1600, 3200, 6400, 6400);
    assertThat(pause(80)).isZero();
    assertThat(pause(100)).isEqualTo(400);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.03, 0.15})
  void uniqueKeysAreOnlySampledAlsoAmongNulls(double nullShare) {
    Random random = new Random(1);
    assertThat(rowsExamined(row -> random.nextDouble() < nullShare ? 0 : row))
        .isBetween(2 * TRIAL + SAMPLE, ROWS / 16);
  }

  @Test
  void aSmallTaskOfUniqueKeysIsMostlySampled() {
    assertThat(rowsExamined(150_000, row -> row)).isBetween(BackOff.GLIMPSE_ROWS, 35_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {20_000, 50_000, 77_777, 100_000, 200_000, 250_000})
  void fewKeysThatComeRoundAreExaminedFromTheirSecondRound(int cycle) {
    assertThat(rowsExamined(row -> row % cycle)).isGreaterThan(ROWS - cycle);
  }

  @Test
  void keysThatRepeatAreAllExamined() {
    Random random = new Random(1);
    assertThat(rowsExamined(row -> random.nextInt(2 * KEYS))).isEqualTo(ROWS);
    assertThat(rowsExamined(row -> row / 2)).isEqualTo(ROWS);
  }

  @Test
  void keysThatComeRoundAreExaminedFromTheirSecondRound() {
    // The keys of the two long stretches return only after those that were glimpsed.
    int glimpsed = BackOff.GLIMPSE_ROWS * (BackOff.GLIMPSE_SAMPLES + 1);
    assertThat(rowsExamined(row -> row % KEYS))
        .isGreaterThan(2 * TRIAL + ROWS - KEYS - MAX_PAUSE - glimpsed);
  }

  @ParameterizedTest
  @ValueSource(ints = {100_000, 200_000, 300_000})
  void newKeysThatComeRoundEndTheSampling(int cycle) {
    assertThat(rowsExamined(row -> row < 2 * TRIAL ? row : KEYS + row % cycle))
        .isGreaterThan(ROWS / 2);
  }

  @Test
  void newKeysThatRepeatEndTheSampling() {
    assertThat(rowsExamined(row -> row < KEYS ? row : KEYS + row % 100))
        .isGreaterThan(2 * TRIAL + ROWS - KEYS - MAX_PAUSE);
  }

  private int pause(int keptOfHundred) {
    backOff.countTested(100);
    kept += keptOfHundred;
    backOff.judge(kept);
    int rows = 0;
    while (backOff.passes(1)) {
      rows++;
    }
    return rows;
  }

  private static int rowsExamined(IntUnaryOperator groupOfRow) {
    return rowsExamined(ROWS, groupOfRow);
  }

  private static int rowsExamined(int rows, IntUnaryOperator groupOfRow) {
    BackOff backOff = new BackOff(0.8);
    BitSet known = new BitSet();
    int examined = 0;
    int opened = 0;
    for (int row = 0; row < rows; row++) {
      int group = groupOfRow.applyAsInt(row);
      backOff.forecast(opened);
      if (!backOff.passes(1)) {
        backOff.countTested(1);
        examined++;
        opened += known.get(group) ? 0 : 1;
        known.set(group);
      }
    }
    return examined;
  }
}
