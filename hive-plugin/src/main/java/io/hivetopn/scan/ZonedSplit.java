package io.hivetopn.scan;

import io.hivetopn.compat.Fields;
import io.hivetopn.cutoff.Cutoff;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.shell.TopNSplit;
import io.hivetopn.task.Specs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.ql.io.ColumnarSplit;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** One of Hive's splits, with what was found out about it before the tasks started. */
final class ZonedSplit {
  final FileSplit hives;
  final List<Extent> extents;
  final @Nullable Cutoff proved;

  /** Of the whole scan in one of its splits, so that a task reports it. Null in the others. */
  final @Nullable Skipped skipped;

  ZonedSplit(
      FileSplit hives, List<Extent> extents, @Nullable Cutoff proved, @Nullable Skipped skipped) {
    this.hives = hives;
    this.extents = extents;
    this.proved = proved;
    this.skipped = skipped;
  }

  /**
   * Hive sorts splits by their length, the longest first, and Tez hands them to tasks in that
   * order. So these claim lengths that put the best first. Tez still sizes its tasks by the true
   * sizes, and keeps each split near its data.
   */
  static InputSplit[] bestFirst(SplitChoice choice) throws IOException {
    List<Candidate> survivors = choice.survivors();
    int count = survivors.size();
    boolean haveAnOrder =
        count > 1
            && Zone.BEST_FIRST.compare(
                    survivors.get(0).bestZone(), survivors.get(count - 1).bestZone())
                != 0;
    long mean =
        (long) survivors.stream().mapToLong(each -> each.split.getLength()).average().orElse(0);
    InputSplit[] splits = new InputSplit[count];
    for (int i = 0; i < count; i++) {
      FileSplit hives = survivors.get(i).split;
      Skipped skipped = i == 0 ? choice.skipped() : null;
      ZonedSplit zoned =
          new ZonedSplit(hives, survivors.get(i).extents(), choice.proved(), skipped);
      // An empty file stays last: Parquet cannot make a task's first row from it.
      long length = haveAnOrder && hives.getLength() > 0 ? mean + count - i : hives.getLength();
      long size =
          hives instanceof ColumnarSplit
              ? ((ColumnarSplit) hives).getColumnarProjectionSize()
              : hives.getLength();
      splits[i] = new TopNSplit(hives, length, size, bytesOf(zoned::write));
    }
    return splits;
  }

  /** Null for a split of Hive's. */
  static @Nullable ZonedSplit of(InputSplit split) throws IOException {
    if (!split.getClass().getName().equals(TopNSplit.class.getName())) {
      return null;
    }
    // In local mode, its class comes from another loader than this one.
    return read(inputOf(fill(new TopNSplit(), bytesOf(split::write)).content()));
  }

  /** Hive's split for some extents alone. It keeps all else, such as its list of deletes. */
  FileSplit narrowed(int from, int to) throws IOException {
    if (to - from == extents.size()) {
      return hives;
    }
    FileSplit copy =
        fill(ReflectionUtils.newInstance(hives.getClass(), null), bytesOf(hives::write));
    Fields.setRange(copy, extents.get(from).start, extents.get(to - 1).end);
    return copy;
  }

  private void write(DataOutput out) throws IOException {
    out.writeUTF(hives.getClass().getName());
    hives.write(out);
    out.writeInt(extents.size());
    for (Extent extent : extents) {
      WritableUtils.writeVLong(out, extent.start);
      WritableUtils.writeVLong(out, extent.end);
      extent.zone.write(out);
    }
    out.writeBoolean(proved != null);
    if (proved != null) {
      proved.write(out);
    }
    out.writeBoolean(skipped != null);
    if (skipped != null) {
      out.writeUTF(Specs.write(skipped));
    }
  }

  private static ZonedSplit read(DataInput in) throws IOException {
    Class<?> kind;
    try {
      kind = JavaUtils.loadClass(in.readUTF());
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
    FileSplit hives = (FileSplit) ReflectionUtils.newInstance(kind, null);
    hives.readFields(in);
    List<Extent> extents = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      extents.add(
          new Extent(WritableUtils.readVLong(in), WritableUtils.readVLong(in), Zone.read(in), 1));
    }
    Cutoff proved = in.readBoolean() ? Cutoff.read(in) : null;
    Skipped skipped = in.readBoolean() ? Specs.read(in.readUTF(), Skipped.class) : null;
    return new ZonedSplit(hives, extents, proved, skipped);
  }

  private interface Writing {
    void to(DataOutput out) throws IOException;
  }

  private static byte[] bytesOf(Writing writing) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    writing.to(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  private static <T extends Writable> T fill(T split, byte[] bytes) throws IOException {
    split.readFields(inputOf(bytes));
    return split;
  }

  private static DataInput inputOf(byte[] bytes) {
    return new DataInputStream(new ByteArrayInputStream(bytes));
  }
}
