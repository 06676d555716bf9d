package io.hivetopn.cutoff;

import io.hivetopn.store.Bytes;
import io.hivetopn.store.Slice;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A key that k rows are at least as good as, so that no worse row is in the answer. Immutable.
 *
 * <p>The key is the first order columns, one or more, serialized as the sink does. For {@code ORDER
 * BY a, b}, statistics may give the cutoff (5) and a store the cutoff (5, 7). A row <em>ties</em>
 * if it starts with the key. Tighter cutoffs sort first:
 *
 * <pre>
 * (5) without ties, (5, 7) without ties, (5, 7) with ties, (5) with ties, (6) without ties
 * </pre>
 */
public final class Cutoff implements Comparable<Cutoff>, Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] key;
  private final boolean tiesSurvive;

  /** Copies the key. */
  public Cutoff(Slice key, boolean tiesSurvive) {
    this(key.copy(), tiesSurvive);
  }

  private Cutoff(byte[] key, boolean tiesSurvive) {
    this.key = key;
    this.tiesSurvive = tiesSurvive;
  }

  public static Cutoff read(DataInput in) throws IOException {
    byte[] key = new byte[in.readInt()];
    in.readFully(key);
    return new Cutoff(key, in.readBoolean());
  }

  public void write(DataOutput out) throws IOException {
    out.writeInt(key.length);
    out.write(key);
    out.writeBoolean(tiesSurvive);
  }

  /** The tighter of two, which excludes every row that either does. */
  public Cutoff merge(@Nullable Cutoff other) {
    return other == null || compareTo(other) <= 0 ? this : other;
  }

  /** Whether the row with these serialized order columns cannot be in the answer. */
  public boolean excludes(Slice order) {
    return excludes(key, 0, key.length, tiesSurvive, order);
  }

  static boolean excludes(byte[] key, int from, int length, boolean tiesSurvive, Slice order) {
    int common = Math.min(order.length(), length);
    int comparison = Bytes.compare(order.bytes(), order.from(), common, key, from, length);
    return comparison > 0 || (comparison == 0 && !tiesSurvive);
  }

  Cutoff withTies() {
    return tiesSurvive ? this : new Cutoff(key, true);
  }

  boolean tiesSurvive() {
    return tiesSurvive;
  }

  void viewKey(Slice view) {
    view.set(key, 0, key.length);
  }

  @Override
  public int compareTo(Cutoff other) {
    int common = Math.min(key.length, other.key.length);
    int comparison = Bytes.compare(key, 0, common, other.key, 0, common);
    return comparison != 0 ? comparison : Integer.compare(reach(common), other.reach(common));
  }

  /** Of the rows that start with so many bytes of the key: keeps none, some or all. */
  private int reach(int bytes) {
    if (key.length > bytes) {
      return 0;
    }
    return tiesSurvive ? 1 : -1;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cutoff && compareTo((Cutoff) other) == 0;
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(key) + (tiesSurvive ? 1 : 0);
  }

  @Override
  public String toString() {
    return Arrays.toString(key) + (tiesSurvive ? " with ties" : " without ties");
  }
}
