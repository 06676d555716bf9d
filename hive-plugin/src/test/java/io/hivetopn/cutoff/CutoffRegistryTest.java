package io.hivetopn.cutoff;

import static io.hivetopn.cutoff.CutoffTest.cutoff;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.cutoff.CutoffId.Scope;
import io.hivetopn.store.Bound;
import io.hivetopn.store.CarriedCutoffs;
import io.hivetopn.store.TiePolicy;
import io.hivetopn.store.TopNStore;
import io.hivetopn.task.Specs;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CutoffRegistryTest {

  private static final CutoffId CARRIED = new CutoffId(Scope.QUERY);

  private final CutoffRegistry registry = new CutoffRegistry(false);

  @Test
  void aReaderAndASinkMeetOnAnyThread() {
    TaskCutoffs reader =
        CompletableFuture.supplyAsync(() -> registry.find(CARRIED, "task 0")).join();

    assertThat(registry.find(Specs.read(Specs.write(CARRIED), CutoffId.class), "task 0"))
        .isSameAs(reader);
  }

  @Test
  void otherTasksGetACutoffWithItsTies() {
    DynamicCutoff running = registry.find(CARRIED, "task 0").cutoff();
    DynamicCutoff finder = registry.find(CARRIED, "task 1").cutoff();
    long version = running.version();
    finder.tighten(cutoff("b", false));

    assertThat(finder.current()).isEqualTo(cutoff("b", false));
    assertThat(running.current()).isEqualTo(cutoff("b", true));
    assertThat(running.version()).isGreaterThan(version);
    assertThat(registry.find(CARRIED, "task 2").cutoff().current()).isEqualTo(cutoff("b", true));
  }

  @Test
  void aCutoffStaysInItsScope() {
    CutoffId kept = new CutoffId(Scope.TASK);
    TaskCutoffs task = registry.find(kept, "task 0");
    task.cutoff().tighten(cutoff("b", false));
    registry.find(CARRIED, "task 0").cutoff().tighten(cutoff("b", false));

    assertThat(registry.find(kept, "task 1").cutoff().current()).isNull();
    assertThat(cutoffOf(new CutoffId(Scope.QUERY))).isNull();
    task.close();
    assertThat(cutoffOf(kept)).isNull();
  }

  @Test
  void theTightestOfManyThreadsWins() {
    IntStream.range(1000, 3000)
        .parallel()
        .forEach(
            i ->
                registry
                    .find(CARRIED, "task " + i % 7)
                    .cutoff()
                    .tighten(cutoff("" + (3999 - i), true)));

    assertThat(cutoffOf(CARRIED)).isEqualTo(cutoff("1000", true));
  }

  @Test
  void onlyTheSinksThreadSeesItsGroups() {
    TaskCutoffs task = registry.find(CARRIED, "task 0");
    TopNStore store = newStore();
    task.share(store);

    assertThat(task.groups()).isSameAs(store);
    assertThat(CompletableFuture.supplyAsync(task::groups).join()).isSameAs(OneGroup.NO_CUTOFF);
    task.close();
    assertThat(task.groups()).isSameAs(OneGroup.NO_CUTOFF);
  }

  @Test
  void groupsGoToOneLaterTaskUnlessAnotherOperatorStartsFirst() throws IOException {
    CarriedCutoffs groups = newStore().finishAndCarry();
    registry.find(CARRIED, "task 0").carryGroups(groups);
    assertThat(registry.find(CARRIED, "task 1").takeCarriedGroups()).isSameAs(groups);
    assertThat(registry.find(CARRIED, "task 2").takeCarriedGroups()).isNull();

    registry.find(CARRIED, "task 1").carryGroups(groups);
    registry.find(new CutoffId(Scope.TASK), "task 0");
    assertThat(registry.find(CARRIED, "task 3").takeCarriedGroups()).isNull();
  }

  @Test
  void tasksThatEndTogetherEachLeaveTheirGroups() throws IOException {
    CarriedCutoffs first = newStore().finishAndCarry();
    CarriedCutoffs second = newStore().finishAndCarry();
    registry.find(CARRIED, "task 0").carryGroups(first);
    registry.find(CARRIED, "task 1").carryGroups(second);

    assertThat(registry.find(CARRIED, "task 2").takeCarriedGroups()).isSameAs(first);
    assertThat(registry.find(CARRIED, "task 3").takeCarriedGroups()).isSameAs(second);
  }

  private @Nullable Cutoff cutoffOf(CutoffId id) {
    return registry.find(id, "task 0").cutoff().current();
  }

  private static TopNStore newStore() {
    return new TopNStore(new Bound(TiePolicy.ROWS, 1), 1 << 20, (key, value, hash) -> {});
  }
}
