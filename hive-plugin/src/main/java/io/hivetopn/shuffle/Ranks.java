package io.hivetopn.shuffle;

import io.hivetopn.key.SerializedField;
import io.hivetopn.store.Bound;
import io.hivetopn.store.Bytes;
import io.hivetopn.store.TiePolicy;
import org.jspecify.annotations.Nullable;

/** Numbers sorted rows as the three ranking functions do, by the bytes of their keys. */
final class Ranks {
  private final SerializedField[] group;
  private final SerializedField[] order;
  private final @Nullable Bound bound;

  /** The last row's key, up to the end of its group's columns and then of its order's. */
  private byte[] last = {};

  private int lastFrom;
  private int groupLength = -1;
  private int peerLength;

  private int rowNumber;
  private int rank;
  private int denseRank;

  Ranks(BlockSpec spec) {
    group = SerializedField.of(spec.keys.subList(0, spec.groupColumns));
    order =
        SerializedField.of(
            spec.keys.subList(spec.groupColumns, spec.groupColumns + spec.peerColumns));
    bound = spec.bound;
  }

  /**
   * Takes the next row, whose bytes must hold until the one after. Returns whether it can be in the
   * answer.
   */
  boolean admits(Run row) {
    if (groupLength < 0 || !startsLikeTheLast(row, groupLength)) {
      groupLength = SerializedField.skipAll(group, row.bytes, row.keyFrom) - row.keyFrom;
      rowNumber = 0;
      denseRank = 0;
    }
    if (++rowNumber == 1 || !startsLikeTheLast(row, peerLength)) {
      peerLength =
          SerializedField.skipAll(order, row.bytes, row.keyFrom + groupLength) - row.keyFrom;
      rank = rowNumber;
      denseRank++;
    }
    last = row.bytes;
    lastFrom = row.keyFrom;
    return bound == null || of(bound.policy()) <= bound.k();
  }

  /** The last row's {@code row_number}, {@code rank} or {@code dense_rank}. */
  int of(TiePolicy counted) {
    if (counted == TiePolicy.ROWS) {
      return rowNumber;
    }
    return counted == TiePolicy.ROWS_WITH_TIES ? rank : denseRank;
  }

  /** A serialized value says where it ends, so equal bytes are equal columns. */
  private boolean startsLikeTheLast(Run row, int length) {
    return row.keyLength >= length
        && Bytes.compare(last, lastFrom, length, row.bytes, row.keyFrom, length) == 0;
  }
}
