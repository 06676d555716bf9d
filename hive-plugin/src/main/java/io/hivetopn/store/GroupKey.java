package io.hivetopn.store;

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
}
