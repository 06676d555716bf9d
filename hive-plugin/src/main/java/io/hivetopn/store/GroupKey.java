package io.hivetopn.store;

import java.nio.ByteBuffer;

/**
 * Names a group, by one word or by bytes; reused from row to row. A word never equals bytes. A new
 * key is the word 0, which serves a query without groups.
 */
public final class GroupKey {
  final Slice bytes = new Slice();
  boolean isWord = true;

  /** The key itself, or else the hash of its bytes. */
  long word;

  /** Equal for equal keys, and seldom for others. */
  public long fingerprint() {
    return word;
  }

  public void setWord(long word) {
    this.word = word;
    isWord = true;
  }

  public void setBytes(byte[] source, int from, int length) {
    bytes.set(source, from, length);
    word = Bytes.hash(source, from, length);
    isWord = false;
  }

  /** A copy that outlives the row: a byte that tells its kind, and then the word or the bytes. */
  public byte[] save() {
    ByteBuffer saved = ByteBuffer.allocate(savedLength()).put(kind());
    return (isWord ? saved.putLong(word) : saved.put(bytes.bytes(), bytes.from(), bytes.length()))
        .array();
  }

  public int savedLength() {
    return 1 + (isWord ? Long.BYTES : bytes.length());
  }

  public boolean isSavedAs(byte[] saved) {
    if (saved.length != savedLength() || saved[0] != kind()) {
      return false;
    }
    return isWord
        ? Bytes.word(saved, 1) == word
        : Bytes.compare(saved, 1, bytes.length(), bytes.bytes(), bytes.from(), bytes.length()) == 0;
  }

  private byte kind() {
    return (byte) (isWord ? 1 : 0);
  }
}
