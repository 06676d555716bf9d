package io.hivetopn.store;

/** What k counts. For one k, each policy keeps every row that the one before it keeps. */
public enum TiePolicy {
  /** {@code LIMIT} and {@code row_number}: of 10, 20, 20, 30, k = 2 keeps 10, 20. */
  ROWS("row", "rows"),
  /** {@code rank}: k = 2 and k = 3 both keep 10, 20, 20. */
  ROWS_WITH_TIES("row with its ties", "rows with ties"),
  /** {@code GROUP BY} and {@code dense_rank}: k = 2 keeps 10, 20, 20, and k = 3 keeps all. */
  DISTINCT_KEYS("distinct key", "distinct keys");

  private final String one;
  private final String several;

  TiePolicy(String one, String several) {
    this.one = one;
    this.several = several;
  }

  /** Whether a row that equals the cutoff can be in the answer. */
  public boolean keepsTies() {
    return this != ROWS;
  }

  String unit(int k) {
    return k == 1 ? one : several;
  }
}
