package io.hivetopn.scan.zone;

import static java.util.Collections.emptyList;

import io.hivetopn.cutoff.Cutoff;
import io.hivetopn.store.Bytes;
import io.hivetopn.store.Slice;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/**
 * A part of a table, by the keys that its rows can have. Immutable.
 *
 * <p>A key here is the first order columns, serialized as the sink does, and empty if nothing is
 * known. Under {@code ORDER BY dt DESC, ts DESC}, a partition has the key (dt) and each of its
 * stripes the key (dt, ts).
 */
public final class Zone {
  /** A zone of which less is known comes first. */
  public static final Comparator<Zone> BEST_FIRST = (a, b) -> compare(a.best, b.best);

  /** So many rows of the zone are sure to be at least as good as a key. No row is in two claims. */
  static final class Claim {
    final Cutoff key;
    final long rows;

    Claim(byte[] key, long rows) {
      this.key = new Cutoff(Slice.of(key), /* tiesSurvive= */ true);
      this.rows = rows;
    }
  }

  /** 0 if they have not been counted. */
  public final long rows;

  /** No row is better. */
  final byte[] best;

  /** About the worst key that is not NULL. It only guides the order of reading. */
  final byte[] worst;

  final List<Claim> claims;

  Zone(long rows, byte[] best, byte[] worst, List<Claim> claims) {
    this.rows = rows;
    this.best = best;
    this.worst = worst;
    this.claims = claims;
  }

  /** Whether none of its rows can be in the answer. */
  public boolean isExcludedBy(@Nullable Cutoff cutoff) {
    return cutoff != null && cutoff.excludes(Slice.of(best));
  }

  /** Roughly, with its claims. */
  public long heapBytes() {
    return 400 + 2L * (best.length + worst.length);
  }

  /** Without its claims, which have been used by the time that a zone travels. */
  public void write(DataOutput out) throws IOException {
    WritableUtils.writeVLong(out, rows);
    new BytesWritable(best).write(out);
    new BytesWritable(worst).write(out);
  }

  public static Zone read(DataInput in) throws IOException {
    return new Zone(WritableUtils.readVLong(in), readKey(in), readKey(in), emptyList());
  }

  private static byte[] readKey(DataInput in) throws IOException {
    BytesWritable key = new BytesWritable();
    key.readFields(in);
    return key.copyBytes();
  }

  static int compare(byte[] a, byte[] b) {
    return Bytes.compare(a, 0, a.length, b, 0, b.length);
  }
}
