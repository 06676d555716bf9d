package io.hivetopn.store;

import static io.hivetopn.store.Arena.NONE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Rows laid out in an arena, each with its link in its group's list, so that one cache miss brings
 * both. A <em>bare cutoff</em> is what stays of a row that was sent: its order bytes. It is
 * <em>carried</em> if an earlier task sent that row.
 *
 * <pre>
 * | next | prefix | hash | key length | order from | order length | key | value |
 * </pre>
 */
final class Rows {
  private static final int NEXT = 0;
  private static final int PREFIX = 4;
  private static final int HASH = 12;

  /** {@link #BARE} or {@link #CARRIED} in a bare cutoff. */
  private static final int KEY_LENGTH = 16;

  private static final int ORDER_FROM = 20;
  private static final int ORDER_LENGTH = 24;
  private static final int KEY = 28;

  private static final int BARE = -1;
  private static final int CARRIED = -2;

  final Arena arena;

  Rows(Arena arena) {
    this.arena = arena;
  }

  /** Copies a row in, unlinked. Returns {@link Arena#NONE} if memory is full. */
  int add(RowKey key, int hash, Slice value) {
    int row = allocate(key.length + value.length(), key.prefix, key.orderFrom, key.orderLength);
    if (row != NONE) {
      ByteBuffer page = arena.page(row);
      int at = Arena.offset(row);
      page.putInt(at + HASH, hash).putInt(at + KEY_LENGTH, key.length);
      System.arraycopy(key.bytes, 0, arena.array(row), at + KEY, key.length);
      System.arraycopy(
          value.bytes(), value.from(), arena.array(row), at + KEY + key.length, value.length());
    }
    return row;
  }

  /** Returns {@link Arena#NONE} if memory is full. */
  int addBareCutoff(long prefix, Slice order, boolean isCarried) {
    int row = allocate(order.length(), prefix, 0, order.length());
    if (row != NONE) {
      set(row, KEY_LENGTH, isCarried ? CARRIED : BARE);
      byte[] page = arena.array(row);
      System.arraycopy(order.bytes(), order.from(), page, Arena.offset(row) + KEY, order.length());
    }
    return row;
  }

  private int allocate(int dataLength, long prefix, int orderFrom, int orderLength) {
    int row = arena.allocate(KEY + dataLength);
    if (row != NONE) {
      ByteBuffer page = arena.page(row);
      int at = Arena.offset(row);
      page.putInt(at + NEXT, NONE).putLong(at + PREFIX, prefix);
      page.putInt(at + ORDER_FROM, orderFrom).putInt(at + ORDER_LENGTH, orderLength);
    }
    return row;
  }

  void free(int row) {
    arena.free(row);
  }

  int next(int row) {
    return get(row, NEXT);
  }

  void setNext(int row, int next) {
    set(row, NEXT, next);
  }

  private int get(int row, int field) {
    return arena.page(row).getInt(Arena.offset(row) + field);
  }

  private void set(int row, int field, int value) {
    arena.page(row).putInt(Arena.offset(row) + field, value);
  }

  long prefix(int row) {
    return arena.page(row).getLong(Arena.offset(row) + PREFIX);
  }

  boolean isBareCutoff(int row) {
    return get(row, KEY_LENGTH) < 0;
  }

  boolean isCarried(int row) {
    return get(row, KEY_LENGTH) == CARRIED;
  }

  void viewOrder(int row, Slice view) {
    view.set(arena.array(row), orderStart(row), get(row, ORDER_LENGTH));
  }

  /** Negative if the key is better than the row's, positive if it is worse. */
  int compare(RowKey key, int row) {
    long prefix = prefix(row);
    if (key.prefix != prefix) {
      return key.prefix < prefix ? -1 : 1;
    }
    byte[] page = arena.array(row);
    return Bytes.compare(
        key.bytes, key.orderFrom, key.orderLength, page, orderStart(row), get(row, ORDER_LENGTH));
  }

  int compare(int a, int b) {
    int order = Long.compare(prefix(a), prefix(b));
    return order != 0
        ? order
        : Bytes.compare(
            arena.array(a),
            orderStart(a),
            get(a, ORDER_LENGTH),
            arena.array(b),
            orderStart(b),
            get(b, ORDER_LENGTH));
  }

  void send(int row, RowReceiver receiver) throws IOException {
    byte[] page = arena.array(row);
    int keyStart = Arena.offset(row) + KEY;
    int valueStart = keyStart + get(row, KEY_LENGTH);
    receiver.receive(
        Arrays.copyOfRange(page, keyStart, valueStart),
        Arrays.copyOfRange(page, valueStart, Arena.offset(row) + arena.length(row)),
        get(row, HASH));
  }

  void drain(Arena.Visitor visitor) throws IOException {
    arena.drain(visitor);
  }

  void release() {
    arena.release();
  }

  private int orderStart(int row) {
    return Arena.offset(row) + KEY + get(row, ORDER_FROM);
  }
}
