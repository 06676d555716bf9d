package io.hivetopn.store;

import static io.hivetopn.store.Arena.NONE;

import java.util.function.IntConsumer;

/**
 * A hash table from a group's key to its state, open-addressed in one array, so that finding a
 * group and reading its cutoff cost one cache miss. A group is named by its place in the array,
 * which holds until the next one is added.
 *
 * <pre>
 * four longs: | word, or hash of bytes | cutoff prefix | key block, list | cutoff row, counts |
 * </pre>
 */
final class Groups {
  static final int ABSENT = -1;

  private static final int WORD = 0;
  private static final int CUTOFF_PREFIX = 1;
  private static final int KEY_AND_LIST = 2;
  private static final int CUTOFF_AND_COUNTS = 3;
  private static final int STRIDE = 4;

  /** In place of a key block, where the word is the whole key. An empty entry has NONE. */
  private static final int WORD_KEY = -1;

  /**
   * The counts are 27 bits of new rows, more than fit any budget, and 5 of the others' logarithm.
   */
  private static final int SIZE_BITS = 5;

  private static final int MAX_LENGTH = 1 << 30;

  /** In a table that fits the processor's cache, a second probe costs more than the first. */
  private static final long MAX_SPARSE_BYTES = 1 << 18;

  private final Budget budget;
  private final Arena keys;

  /** A power of two long, and never full. The first, with no room, is not charged for. */
  private long[] entries = new long[STRIDE];

  private long charged;
  private int size;

  /** Written only so that the loads that make it are not optimized away. */
  @SuppressWarnings("UnusedVariable")
  private long touched;

  Groups(Budget budget, Arena keys) {
    this.budget = budget;
    this.keys = keys;
  }

  private int find(long word) {
    long[] table = entries;
    for (int at = home(word, table); ; at = next(at, table)) {
      int keyBlock = high(table[at + KEY_AND_LIST]);
      if (table[at + WORD] == word && keyBlock == WORD_KEY) {
        return at;
      }
      if (keyBlock == NONE) {
        return ABSENT;
      }
    }
  }

  /**
   * A lookup branches on what it loads, which keeps the next one's load from starting. So a first
   * pass only loads, and its cache misses overlap.
   */
  void findAll(long[] words, int count, int[] found) {
    long[] table = entries;
    long sum = 0;
    for (int i = 0; i < count; i++) {
      int at = home(words[i], table);
      sum += table[at + WORD] + table[at + CUTOFF_AND_COUNTS];
    }
    touched = sum;
    for (int i = 0; i < count; i++) {
      found[i] = find(words[i]);
    }
  }

  /** The same for keys of any kind, whose bytes take one more load. */
  void findAll(GroupKey[] wanted, int count, int[] found) {
    long[] table = entries;
    for (int i = 0; i < count; i++) {
      found[i] = high(table[home(wanted[i].word, table) + KEY_AND_LIST]);
    }
    long sum = 0;
    for (int i = 0; i < count; i++) {
      if (found[i] != NONE && found[i] != WORD_KEY) {
        sum += keys.array(found[i])[Arena.offset(found[i])];
      }
    }
    touched = sum;
    for (int i = 0; i < count; i++) {
      found[i] = find(wanted[i]);
    }
  }

  int find(GroupKey key) {
    if (key.isWord) {
      return find(key.word);
    }
    long[] table = entries;
    for (int at = home(key.word, table); ; at = next(at, table)) {
      int keyBlock = high(table[at + KEY_AND_LIST]);
      if (keyBlock == NONE) {
        return ABSENT;
      }
      if (table[at + WORD] == key.word && keyBlock != WORD_KEY && holds(keyBlock, key.bytes)) {
        return at;
      }
    }
  }

  /** Adds a group that is absent. Returns {@link #ABSENT} if memory is full. */
  int add(GroupKey key) {
    if ((size + 1L) * STRIDE * 8 > entries.length * maxEighthsFull() && !grow()) {
      return ABSENT;
    }
    int keyBlock = key.isWord ? WORD_KEY : copyIn(key.bytes);
    if (keyBlock == NONE) {
      return ABSENT;
    }
    int at = vacancy(key.word, entries);
    entries[at + WORD] = key.word;
    entries[at + KEY_AND_LIST] = pack(keyBlock, NONE);
    entries[at + CUTOFF_PREFIX] = Long.MAX_VALUE;
    size++;
    return at;
  }

  int size() {
    return size;
  }

  /** What the table and its keys have taken from the budget. */
  long sizeInBytes() {
    return charged + keys.sizeInBytes();
  }

  /** The first of the group's rows, or NONE. */
  int list(int group) {
    return (int) entries[group + KEY_AND_LIST];
  }

  /** The unsorted rows at the front of the list. */
  int newRows(int group) {
    return counts(group) >>> SIZE_BITS;
  }

  /** The rows behind the new ones, rounded down to a power of two; 0 before the first trim. */
  int sortedRows(int group) {
    return (1 << (counts(group) & ((1 << SIZE_BITS) - 1))) >>> 1;
  }

  /** Notes a new row that has been linked to the front of the list. */
  void push(int group, int row) {
    setList(group, row, counts(group) + (1 << SIZE_BITS));
  }

  void setSorted(int group, int list, int rows) {
    setList(group, list, Integer.SIZE - Integer.numberOfLeadingZeros(rows));
  }

  private void setList(int group, int list, int counts) {
    entries[group + KEY_AND_LIST] = pack(high(entries[group + KEY_AND_LIST]), list);
    entries[group + CUTOFF_AND_COUNTS] = pack(cutoff(group), counts);
  }

  private int counts(int group) {
    return (int) entries[group + CUTOFF_AND_COUNTS];
  }

  /** The row whose key is the cutoff, or NONE. */
  int cutoff(int group) {
    return high(entries[group + CUTOFF_AND_COUNTS]);
  }

  long cutoffPrefix(int group) {
    return entries[group + CUTOFF_PREFIX];
  }

  void setCutoff(int group, int row, long prefix) {
    entries[group + CUTOFF_AND_COUNTS] = pack(row, counts(group));
    entries[group + CUTOFF_PREFIX] = prefix;
  }

  void forEach(IntConsumer action) {
    for (int at = 0; at < entries.length; at += STRIDE) {
      if (high(entries[at + KEY_AND_LIST]) != NONE) {
        action.accept(at);
      }
    }
  }

  /** Ends the table, and gives its memory back to the budget. */
  void release() {
    budget.release(charged);
    keys.release();
  }

  /** Past five eighths, linear probing slows down quickly. */
  private long maxEighthsFull() {
    return 2 * charged <= Math.min(MAX_SPARSE_BYTES, budget.limit() / 64) ? 1 : 5;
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
    while (high(table[at + KEY_AND_LIST]) != NONE) {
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
