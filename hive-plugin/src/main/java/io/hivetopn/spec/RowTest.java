package io.hivetopn.spec;

import io.hivetopn.key.BatchKeys;
import java.util.Arrays;
import java.util.List;

/** What the ORC reader decodes first, to decode the rest only of the rows that can survive. */
public final class RowTest {
  private static final String SEPARATOR = " ";

  /** All of the sink's group columns, and its order columns as far as the reader has them. */
  public final BatchKeys keys;

  /** The names of those that are in the files, each a plain identifier. */
  public final List<String> storedKeys;

  public RowTest(BatchKeys keys, List<String> storedKeys) {
    this.keys = keys;
    this.storedKeys = storedKeys;
  }

  static RowTest decode(String encoded) {
    String[] fields = encoded.split(SEPARATOR, 2);
    return new RowTest(BatchKeys.decode(fields[1]), Arrays.asList(fields[0].split(",", -1)));
  }

  String encode() {
    return String.join(",", storedKeys) + SEPARATOR + keys.encode();
  }
}
