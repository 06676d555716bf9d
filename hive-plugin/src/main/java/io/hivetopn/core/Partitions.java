package io.hivetopn.core;

import static io.hivetopn.core.Arena.NONE;

import java.util.function.IntConsumer;

/**
 * A hash table from a partition's key to its state, open-addressed in one array, so that finding a
 * partition and reading its cutoff cost one cache miss. A partition is named by its place in the
 * array, which holds until the next one is added.
 *
 * <pre>
 * four longs: | word, or hash of bytes | cutoff prefix | key block, root | cutoff row, count |
 * </pre>
 */
final class Partitions {
  static final int ABSENT = -1;

  private static final int WORD = 0;
  private static final int CUTOFF_PREFIX = 1;
  private static final int KEY_AND_ROOT = 2;
  private static final int CUTOFF_AND_COUNT = 3;
  private static final int STRIDE = 4;

  /** In place of a key block, where the word is the whole key. An empty entry has NONE. */
  private static final int WORD_KEY = -1;

  private static final int MAX_LENGTH = 1 << 30;

  private final Budget budget;
  private final Arena keys;

  /** A power of two long, and never full. The first, with no room, is not charged for. */
  private long[] entries = new long[STRIDE];

  private long charged;
  private int size;

  Partitions(Budget budget, Arena keys) {
    this.budget = budget;
    this.keys = keys;
  }

  int find(long word) {
    long[] table = entries;
    for (int at = home(word, table); ; at = next(at, table)) {
      int keyBlock = high(table[at + KEY_AND_ROOT]);
      if (table[at + WORD] == word && keyBlock == WORD_KEY) {
        return at;
      }
      if (keyBlock == NONE) {
        return ABSENT;
      }
    }
  }

  int find(PartitionKey key) {
    if (key.isWord) {
      return find(key.word);
    }
    long[] table = entries;
    for (int at = home(key.word, table); ; at = next(at, table)) {
      int keyBlock = high(table[at + KEY_AND_ROOT]);
      if (keyBlock == NONE) {
        return ABSENT;
      }
      if (table[at + WORD] == key.word && keyBlock != WORD_KEY && holds(keyBlock, key.bytes)) {
        return at;
      }
    }
  }

  /** Adds a partition that is absent. Returns {@link #ABSENT} if memory is full. */
  int add(PartitionKey key) {
    // Past five eighths, linear probing slows down quickly.
    if ((size + 1L) * STRIDE * 8 > entries.length * 5L && !grow()) {
      return ABSENT;
    }
    int keyBlock = key.isWord ? WORD_KEY : copyIn(key.bytes);
    if (keyBlock == NONE) {
      return ABSENT;
    }
    int at = vacancy(key.word, entries);
    entries[at + WORD] = key.word;
    entries[at + KEY_AND_ROOT] = pack(keyBlock, NONE);
    entries[at + CUTOFF_PREFIX] = Long.MAX_VALUE;
    size++;
    return at;
  }

  int size() {
    return size;
  }

  int root(int partition) {
    return (int) entries[partition + KEY_AND_ROOT];
  }

  /** What k counts, among the rows that the tree holds. */
  int count(int partition) {
    return (int) entries[partition + CUTOFF_AND_COUNT];
  }

  void setTree(int partition, int root, int count) {
    entries[partition + KEY_AND_ROOT] = pack(high(entries[partition + KEY_AND_ROOT]), root);
    entries[partition + CUTOFF_AND_COUNT] = pack(cutoff(partition), count);
  }

  /** The row whose key is the cutoff, or NONE. */
  int cutoff(int partition) {
    return high(entries[partition + CUTOFF_AND_COUNT]);
  }

  long cutoffPrefix(int partition) {
    return entries[partition + CUTOFF_PREFIX];
  }

  void setCutoff(int partition, int row, long prefix) {
    entries[partition + CUTOFF_AND_COUNT] = pack(row, count(partition));
    entries[partition + CUTOFF_PREFIX] = prefix;
  }

  void forEach(IntConsumer action) {
    for (int at = 0; at < entries.length; at += STRIDE) {
      if (high(entries[at + KEY_AND_ROOT]) != NONE) {
        action.accept(at);
      }
    }
  }

  /** Ends the table, and gives its memory back to the budget. */
  void release() {
    budget.release(charged);
    keys.release();
  }

  /** Both arrays are charged for while both are alive. */
  private boolean grow() {
    long bytes = 2L * entries.length * Long.BYTES;
    if (entries.length == MAX_LENGTH || !budget.tryReserve(bytes)) {
      return false;
    }
    long[] grown = new long[2 * entries.length];
    forEach(at -> System.arraycopy(entries, at, grown, vacancy(entries[at + WORD], grown), STRIDE));
    entries = grown;
    budget.release(charged);
    charged = bytes;
    return true;
  }

  private int copyIn(Slice key) {
    int block = keys.allocate(key.length());
    if (block != NONE) {
      byte[] page = keys.array(block);
      System.arraycopy(key.bytes(), key.from(), page, Arena.offset(block), key.length());
    }
    return block;
  }

  private boolean holds(int block, Slice key) {
    byte[] page = keys.array(block);
    int from = Arena.offset(block);
    return Bytes.compare(page, from, keys.length(block), key.bytes(), key.from(), key.length())
        == 0;
  }

  private static int vacancy(long word, long[] table) {
    int at = home(word, table);
    while (high(table[at + KEY_AND_ROOT]) != NONE) {
      at = next(at, table);
    }
    return at;
  }

  private static int home(long word, long[] table) {
    return ((int) Bytes.mix(word) * STRIDE) & (table.length - 1);
  }

  private static int next(int at, long[] table) {
    return (at + STRIDE) & (table.length - 1);
  }

  private static int high(long pair) {
    return (int) (pair >> Integer.SIZE);
  }

  private static long pack(int high, int low) {
    return ((long) high << Integer.SIZE) | Integer.toUnsignedLong(low);
  }
}
