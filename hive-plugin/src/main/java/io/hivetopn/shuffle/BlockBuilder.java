package io.hivetopn.shuffle;

import io.hivetopn.store.Slice;
import java.io.IOException;

/**
 * Cuts a sorted run of rows into blocks.
 *
 * <pre>
 * row:   | key's length | value's length | key | value |      the lengths as Hadoop's VInt
 * block: | row | row | … |
 * </pre>
 */
final class BlockBuilder {
  /**
   * With its key, a block stays under 2 kB unless its one row does not. Tez 0.9 and 0.10.3 multiply
   * the mean size of a record by 2^20 in an int, and then fail in a small sort buffer.
   */
  static final int MAX_RECORD_BYTES = 2000;

  /** Takes a block, whose bytes hold until it returns. */
  interface Receiver {
    void receive(Slice block) throws IOException;
  }

  private final Receiver receiver;
  private final byte[] bytes = new byte[MAX_RECORD_BYTES];
  private final Slice block = new Slice();
  private int length;
  private int firstKeyLength;

  BlockBuilder(Receiver receiver) {
    this.receiver = receiver;
  }

  /** Adds the run's current row. */
  void add(Run row) throws IOException {
    if (firstKeyLength + length + row.rowLength() > bytes.length) {
      finish();
    }
    if (row.keyLength + row.rowLength() > bytes.length) {
      block.set(row.bytes, row.rowFrom, row.rowLength());
      receiver.receive(block);
      return;
    }
    firstKeyLength = length == 0 ? row.keyLength : firstKeyLength;
    System.arraycopy(row.bytes, row.rowFrom, bytes, length, row.rowLength());
    length += row.rowLength();
  }

  /** Ends the block, if it has a row. */
  void finish() throws IOException {
    if (length > 0) {
      block.set(bytes, 0, length);
      receiver.receive(block);
    }
    length = 0;
    firstKeyLength = 0;
  }
}
