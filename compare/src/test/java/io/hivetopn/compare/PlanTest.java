package io.hivetopn.compare;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanTest {
  @ParameterizedTest
  @CsvSource({
    "Map 1, NO_TOP_N",
    "hive-topn: not pruned: why|hive-topn filter: off: why, UNCHANGED",
    "hive-topn filter: off: why|hive-topn changed: how, CHANGED",
    "hive-topn vectorized: the vertex runs on batches, VECTORIZED",
    "hive-topn filter: keeps 3 rows|hive-topn vectorized: off: why, PRUNED",
    "hive-topn: keeps 3 rows|hive-topn removed: what, MAY_BE_SLOWER"
  })
  void theForecastFollowsTheLinesThatChangeSomething(String lines, Outcome forecast) {
    assertThat(new Plan(lines.replace('|', '\n')).forecast()).isEqualTo(forecast);
  }
}
