package io.hivetopn.core;

import java.util.Arrays;

/** All that the store needs to place a row; reused from row to row. */
public final class RowKey {
  final PartitionKey partition = new PartitionKey();
  byte[] bytes = {};
  int length;
  int orderFrom;
  int orderLength;
  long prefix;

  public byte[] copyBytes() {
    return Arrays.copyOf(bytes, length);
  }

  public PartitionKey partition() {
    return partition;
  }

  /** Sets the key that is sent with the row: the first {@code length} bytes. */
  public void setBytes(byte[] bytes, int length) {
    this.bytes = bytes;
    this.length = length;
  }

  /**
   * Sets the range of the key that orders rows within a partition, smallest first.
   *
   * @param prefix a summary of the range, which is smaller than another row's only if the range is
   */
  public void setOrder(int from, int to, long prefix) {
    orderFrom = from;
    orderLength = to - from;
    this.prefix = prefix;
  }
}
