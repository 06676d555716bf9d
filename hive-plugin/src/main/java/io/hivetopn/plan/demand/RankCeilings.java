package io.hivetopn.plan.demand;

import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * For a condition on a row, the highest rank at which it can be true, and the highest at which it
 * can be false. It takes both to see through {@code NOT}, since NULL is neither.
 */
final class RankCeilings {
  /** A rank is an int, so this ceiling stops no row. */
  static final int NONE = Integer.MAX_VALUE;

  static final RankCeilings UNKNOWN = new RankCeilings(NONE, NONE);
  static final RankCeilings NEVER_TRUE = new RankCeilings(0, NONE);

  final int whenTrue;
  final int whenFalse;

  private RankCeilings(int whenTrue, int whenFalse) {
    this.whenTrue = whenTrue;
    this.whenFalse = whenFalse;
  }

  /** Of {@code rank <= number}, and as good a bound as any for {@code rank = number}. */
  static RankCeilings atMost(BigDecimal number) {
    return new RankCeilings(toRank(number.setScale(0, RoundingMode.FLOOR)), NONE);
  }

  /** Of {@code rank < number}. */
  static RankCeilings below(BigDecimal number) {
    return atMost(number.setScale(0, RoundingMode.CEILING).subtract(BigDecimal.ONE));
  }

  RankCeilings not() {
    return new RankCeilings(/* whenTrue= */ whenFalse, /* whenFalse= */ whenTrue);
  }

  RankCeilings and(RankCeilings other) {
    return new RankCeilings(
        Math.min(whenTrue, other.whenTrue), Math.max(whenFalse, other.whenFalse));
  }

  RankCeilings or(RankCeilings other) {
    return not().and(other.not()).not();
  }

  private static int toRank(BigDecimal whole) {
    return whole.max(BigDecimal.ZERO).min(BigDecimal.valueOf(NONE)).intValueExact();
  }
}
