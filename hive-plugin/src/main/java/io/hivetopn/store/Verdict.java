package io.hivetopn.store;

/** What becomes of a row. Sending too much is always safe: the reducer applies the real limit. */
public enum Verdict {
  /** The row cannot be in the answer. */
  EXCLUDE,
  /** The store holds the row until a better one evicts it, or until it sends what it holds. */
  STORE,
  /** The caller must send the row now. */
  FORWARD
}
