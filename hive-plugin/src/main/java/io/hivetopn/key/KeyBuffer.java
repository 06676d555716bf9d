package io.hivetopn.key;

import io.hivetopn.store.GroupKey;
import java.util.Arrays;

/** Builds the name of a group from its columns; reused from row to row. */
final class KeyBuffer {
  private byte[] bytes = new byte[64];
  private int length;

  void clear() {
    length = 0;
  }

  void append(long word) {
    ensureRoom(Long.BYTES);
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      bytes[length++] = (byte) (word >>> shift);
    }
  }

  void append(byte[] source, int from, int count) {
    ensureRoom(count);
    System.arraycopy(source, from, bytes, length, count);
    length += count;
  }

  void name(GroupKey key) {
    key.setBytes(bytes, 0, length);
  }

  private void ensureRoom(int count) {
    if (count > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, length + count));
    }
  }
}
