package io.hivetopn.cutoff;

/**
 * Whether the rows that pass some point of a task are all sure to count towards k later on.
 *
 * <p>Under {@code ORDER BY x LIMIT 2}, of the rows 1, 2 and 3 the last can go at once. With a
 * {@code WHERE} or an inner join still to come it cannot, as that may drop the other two.
 */
public enum Counting {
  EVERY_ROW,
  SOME_ROWS;

  /** Past a step that may lose rows, or is sure not to. */
  public Counting unless(boolean mayLoseRows) {
    return mayLoseRows ? SOME_ROWS : this;
  }
}
