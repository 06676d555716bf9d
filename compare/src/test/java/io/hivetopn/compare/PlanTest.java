package io.hivetopn.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanTest {
  @ParameterizedTest
  @CsvSource({
    "'', '', UNCHANGED",
    "CHANGES, '', CHANGED",
    "REPLACES, CHANGES, REPLACED",
    "VECTORIZES, REPLACES, VECTORIZED",
    "SENDS_BLOCKS, REPLACES, IN_BLOCKS",
    "REPLACES, PRUNES SENDS_BLOCKS, PRUNED",
    "PRUNES, REMOVES, MAY_BE_SLOWER"
  })
  void theForecastFollowsTheEffectsOfAllShuffles(String first, String second, Outcome forecast) {
    String shuffle = "{'hive-topn:': 'any words', 'hive-topn effects:': '%s'}";

    Plan plan = plan("{'Map 1': [" + String.format(shuffle + "," + shuffle, first, second) + "]}");

    assertThat(plan.forecast()).isEqualTo(forecast);
    assertThat(plan.lines()).containsOnly("hive-topn: any words");
  }

  @Test
  void aUsersTextIsNoReport() {
    assertThat(plan("{'predicate:': 'hive-topn effects: PRUNES'}").forecast())
        .isEqualTo(Outcome.NO_TOP_N);
  }

  @Test
  void aJarThatNamesNoEffectsIsNotTakenForIdle() {
    assertThatThrownBy(() -> plan("{'hive-topn:': 'keeps 3 rows'}"))
        .hasMessageContaining("the same release");
  }

  private static Plan plan(String json) {
    return new Plan(json.replace('\'', '"'));
  }
}
