package io.hivetopn.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import org.junit.jupiter.api.Test;

class ModeTest {
  @Test
  void theJarsModeOverridesNothing() {
    assertThat(Mode.JAR.overrides(Mode.HOOK)).isEmpty();
  }

  @Test
  void stockRemovesOnlyOurHook() {
    assertThat(Mode.STOCK.overrides("a.First, " + Mode.HOOK + ",b.Last"))
        .containsOnly(entry(Mode.HOOKS_SETTING, "a.First,b.Last"));
  }
}
