package io.hivetopn.shuffle;

import io.hivetopn.store.Bytes;
import io.hivetopn.store.RowReceiver;
import io.hivetopn.store.Slice;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryUtils;
import org.apache.hadoop.io.WritableUtils;

/**
 * Gathers a sink's rows, and sends them as a sorted run to each reducer whenever its buffer is
 * full. A run goes in blocks, each under the key of its first row.
 *
 * <p>Of a buffer's rows, it drops those beyond the bound. Memory follows the rows, up to the limit.
 */
public final class RunWriter implements RowReceiver {
  /** A quarter of this sorts about as fast, but makes four times the runs for reducers to hold. */
  public static final int MAX_BYTES = 1 << RowSorter.PLACE_BITS;

  /** A row's entry, and its copy when the entries are put in the order of the reducers. */
  private static final int ENTRY_BYTES = 2 * Long.BYTES;

  private static final int MAX_LENGTHS_BYTES = 10;
  private static final int ROWS_LOADED_TOGETHER = 32;
  private static final int CACHE_LINE_BYTES = 64;

  private final BlockSpec spec;
  private final int limit;
  private final RowReceiver edge;
  private final BlockBuilder blocks = new BlockBuilder(this::send);
  private final Run row = new Run();
  private final Run firstOfBlock = new Run();

  private byte[] buffer = {};
  private int length;

  /** For each row its reducer, and in the lowest bits its place in the buffer. */
  private long[] entries = {};

  private int rows;

  /** All keys in the buffer start with so many bytes of the first, such as an id's zeros. */
  private int sharedBytes;

  private int firstKeyFrom;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the loads.
  private int loaded;

  /** That of the run that is being sent. */
  private int reducer;

  private long rowsSent;
  private long rowsDropped;
  private long blocksSent;

  /** Gives the edge each block as a record, whose hash is its reducer's number. */
  public RunWriter(BlockSpec spec, long budget, RowReceiver edge) {
    this.spec = spec;
    this.edge = edge;
    limit = (int) Math.min(budget, MAX_BYTES);
  }

  @Override
  public void receive(byte[] key, byte[] value, int hash) throws IOException {
    add(key, key.length, Slice.of(value), hash);
  }

  /** Copies a row. Its hash chooses the reducer as it would in Tez. */
  public void add(byte[] key, int keyLength, Slice value, int hash) throws IOException {
    int rowLength = MAX_LENGTHS_BYTES + keyLength + value.length();
    int target = (hash & Integer.MAX_VALUE) % spec.reducers;
    if (rowLength > Math.min(limit, BlockBuilder.MAX_RECORD_BYTES)) {
      // It fills a block, and so needs no sorting.
      byte[] alone = new byte[rowLength];
      write(key, keyLength, value, alone, 0);
      row.moveTo(alone, 0);
      reducer = target;
      blocks.add(row);
      blocks.finish();
      rowsSent++;
      return;
    }
    if (length + rowLength + (rows + 1) * ENTRY_BYTES > limit) {
      flush();
    }
    if (length + rowLength > buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.min(limit, 4 * (length + rowLength)));
    }
    if (rows == entries.length) {
      entries = Arrays.copyOf(entries, 2 * rows + 1);
    }
    entries[rows++] = (long) target << RowSorter.PLACE_BITS | length;
    length = write(key, keyLength, value, buffer, length);
    if (rows == 1) {
      firstKeyFrom = length - value.length() - keyLength;
      sharedBytes = keyLength;
    }
    sharedBytes =
        Bytes.commonLength(buffer, firstKeyFrom, key, 0, Math.min(sharedBytes, keyLength));
  }

  /** Sends what it holds. */
  public void flush() throws IOException {
    int[] ends = new int[spec.reducers];
    long[] sorted = byReducer(ends);
    RowSorter sorter = new RowSorter(buffer, sorted, entries);
    Ranks ranks = new Ranks(spec);
    int next = 0;
    for (reducer = 0; reducer < ends.length; reducer++) {
      sorter.sort(next, ends[reducer], sharedBytes);
      for (; next < ends[reducer]; next++) {
        if (next % ROWS_LOADED_TOGETHER == 0) {
          load(sorted, next);
        }
        row.moveTo(buffer, RowSorter.placeOf(sorted[next]));
        if (spec.bound == null || ranks.admits(row)) {
          blocks.add(row);
          rowsSent++;
        } else {
          rowsDropped++;
        }
      }
      blocks.finish();
    }
    rows = 0;
    length = 0;
  }

  public long rowsSent() {
    return rowsSent;
  }

  public long rowsDropped() {
    return rowsDropped;
  }

  public long blocksSent() {
    return blocksSent;
  }

  /** Brings the next rows into the cache. They lie far apart, and here their loads overlap. */
  private void load(long[] sorted, int from) {
    int meanLength = length / rows;
    int sum = 0;
    for (int i = from; i < Math.min(rows, from + ROWS_LOADED_TOGETHER); i++) {
      int place = RowSorter.placeOf(sorted[i]);
      for (int offset = 0; offset < meanLength; offset += CACHE_LINE_BYTES) {
        sum += buffer[Math.min(length - 1, place + offset)];
      }
    }
    loaded = sum;
  }

  /** The entries in the order of their reducers. Sets where each reducer's end. */
  private long[] byReducer(int[] ends) {
    for (int i = 0; i < rows; i++) {
      ends[(int) (entries[i] >>> RowSorter.PLACE_BITS)]++;
    }
    for (int each = 0, start = 0; each < ends.length; each++) {
      start += ends[each];
      ends[each] = start - ends[each];
    }
    long[] ordered = new long[rows];
    for (int i = 0; i < rows; i++) {
      ordered[ends[(int) (entries[i] >>> RowSorter.PLACE_BITS)]++] = entries[i];
    }
    return ordered;
  }

  /** Returns the row's end. */
  private static int write(byte[] key, int keyLength, Slice value, byte[] to, int from) {
    int at = from + LazyBinaryUtils.writeVLongToByteArray(to, from, keyLength);
    at += LazyBinaryUtils.writeVLongToByteArray(to, at, value.length());
    System.arraycopy(key, 0, to, at, keyLength);
    System.arraycopy(value.bytes(), value.from(), to, at + keyLength, value.length());
    return at + keyLength + value.length();
  }

  /** To Hive, the record is a LazyBinary row of one binary column, which is not NULL. */
  private void send(Slice block) throws IOException {
    byte[] record = new byte[1 + WritableUtils.getVIntSize(block.length()) + block.length()];
    record[0] = 1;
    int at = 1 + LazyBinaryUtils.writeVLongToByteArray(record, 1, block.length());
    System.arraycopy(block.bytes(), block.from(), record, at, block.length());
    firstOfBlock.moveTo(record, at);
    edge.receive(
        Arrays.copyOfRange(record, firstOfBlock.keyFrom, firstOfBlock.valueFrom()),
        record,
        reducer);
    blocksSent++;
  }
}
