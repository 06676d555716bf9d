package io.hivetopn.plan.demand;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import java.util.function.IntFunction;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RankCeilingsTest {
  /** SQL's three values, in an order in which AND is the minimum and OR the maximum. */
  private static final int FALSE = -1;

  private static final int TRUE = 1;

  private static final class Condition {
    final RankCeilings ceilings;
    final IntFunction<Integer> value;

    Condition(RankCeilings ceilings, IntFunction<Integer> value) {
      this.ceilings = ceilings;
      this.value = value;
    }
  }

  @Property(tries = 2000, seed = "7")
  void noRankAboveTheCeilingPasses(@ForAll long seed) {
    Condition condition = condition(new Random(seed), 4);
    for (int rank = 1; rank < 20; rank++) {
      if (condition.value.apply(rank) == TRUE) {
        assertThat(rank).isLessThanOrEqualTo(condition.ceilings.whenTrue);
      }
    }
  }

  @Example
  void ceilingsAreTightAndStayWithinAnInt() {
    assertThat(RankCeilings.below(new BigDecimal("3")).whenTrue).isEqualTo(2);
    assertThat(RankCeilings.below(new BigDecimal("3.01")).whenTrue).isEqualTo(3);
    assertThat(RankCeilings.atMost(new BigDecimal("2.99")).not().not().whenTrue).isEqualTo(2);
    assertThat(RankCeilings.atMost(new BigDecimal("-7")).whenTrue).isZero();
    assertThat(RankCeilings.atMost(new BigDecimal("1e30")).whenTrue).isEqualTo(RankCeilings.NONE);
  }

  private static Condition condition(Random random, int depth) {
    int kind = random.nextInt(depth == 0 ? 3 : 6);
    double number = (random.nextInt(24) - 4) / 2.0;
    if (kind == 0) {
      return new Condition(
          RankCeilings.atMost(BigDecimal.valueOf(number)), r -> r <= number ? TRUE : FALSE);
    }
    if (kind == 1) {
      return new Condition(
          RankCeilings.below(BigDecimal.valueOf(number)), r -> r < number ? TRUE : FALSE);
    }
    if (kind == 2) {
      int otherColumn = random.nextInt(3) - 1;
      return new Condition(RankCeilings.UNKNOWN, r -> otherColumn);
    }
    Condition a = condition(random, depth - 1);
    if (kind == 3) {
      return new Condition(a.ceilings.not(), r -> -a.value.apply(r));
    }
    Condition b = condition(random, depth - 1);
    return kind == 4
        ? new Condition(
            a.ceilings.and(b.ceilings), r -> Math.min(a.value.apply(r), b.value.apply(r)))
        : new Condition(
            a.ceilings.or(b.ceilings), r -> Math.max(a.value.apply(r), b.value.apply(r)));
  }
}
