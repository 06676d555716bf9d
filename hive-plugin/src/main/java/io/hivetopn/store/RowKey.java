package io.hivetopn.store;

import java.util.Arrays;

/** All that the store needs to place a row; reused from row to row. */
public final class RowKey {
  final GroupKey group = new GroupKey();
  byte[] bytes = {};
  int length;
  int orderFrom;
  int orderLength;
  long prefix;

  public byte[] copyBytes() {
    return Arrays.copyOf(bytes, length);
  }

  /** Points the view at the bytes that order the row within its group. */
  public void viewOrder(Slice view) {
    view.set(bytes, orderFrom, orderLength);
  }

  public GroupKey group() {
    return group;
  }

  /** Sets the key that is sent with the row: the first {@code length} bytes. */
  public void setBytes(byte[] bytes, int length) {
    this.bytes = bytes;
    this.length = length;
  }

  /**
   * Sets the range of the key that orders rows within a group, smallest first.
   *
   * @param prefix a summary of the range, which is smaller than another row's only if the range is
   */
  public void setOrder(int from, int to, long prefix) {
    orderFrom = from;
    orderLength = to - from;
    this.prefix = prefix;
  }
}
