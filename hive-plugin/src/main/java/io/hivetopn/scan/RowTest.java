package io.hivetopn.scan;

import io.hivetopn.key.BatchKeys;
import java.io.Serializable;
import java.util.List;

/** What the ORC reader decodes first, to decode the rest only of the rows that can survive. */
public final class RowTest implements Serializable {
  private static final long serialVersionUID = 1L;

  /** All of the sink's group columns, and its order columns as far as the reader has them. */
  public final BatchKeys keys;

  /** The names of those that are in the files, each a plain identifier. */
  public final List<String> storedKeys;

  public RowTest(BatchKeys keys, List<String> storedKeys) {
    this.keys = keys;
    this.storedKeys = storedKeys;
  }
}
