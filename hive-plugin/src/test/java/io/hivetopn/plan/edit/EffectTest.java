package io.hivetopn.plan.edit;

import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.plan.edit.Note.Topic;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.junit.jupiter.api.Test;

class EffectTest {
  private static final Note PRUNED = note(Topic.PRUNED, "keeps 3 rows");
  private static final Note REPLACED = note(Topic.REPLACED, "Top N Key");

  @Test
  void aBoundInThePlaceOfHivesIsNoGain() {
    assertThat(Effect.of(asList(PRUNED))).containsExactly(Effect.PRUNES);
    assertThat(Effect.of(asList(PRUNED, REPLACED))).containsExactly(Effect.REPLACES);
  }

  @Test
  void skippingIsAGainBesideIt() {
    assertThat(Effect.of(asList(PRUNED, REPLACED, note(Topic.SKIP, "files by ts"))))
        .containsExactly(Effect.PRUNES, Effect.REPLACES);
  }

  @Test
  void aFeatureThatIsOffHasNoneUnlessItIsTheCounters() {
    assertThat(
            Effect.of(
                asList(note(Topic.BLOCKS, "off: a join"), note(Topic.COUNTERS, "off: too many"))))
        .containsExactly(Effect.UNCOUNTED);
  }

  private static Note note(Topic topic, String text) {
    return new Note(new ReduceSinkOperator(new CompilationOpContext()), topic, text);
  }
}
