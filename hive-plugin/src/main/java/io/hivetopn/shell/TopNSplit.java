package io.hivetopn.shell;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.io.ColumnarSplit;
import org.apache.hadoop.mapred.FileSplit;

/** Carries bytes from an input format's logic to the same logic in a task. */
public final class TopNSplit extends FileSplit implements ColumnarSplit {
  private long size;
  private byte[] content = {};

  /** For Hadoop. */
  public TopNSplit() {
    super((Path) null, 0, 0, (String[]) null);
  }

  /**
   * Stands where another split does.
   *
   * @param length by which Hive sorts its splits
   * @param size by which Tez shares them out
   */
  public TopNSplit(FileSplit place, long length, long size, byte[] content) throws IOException {
    super(place.getPath(), place.getStart(), length, place.getLocations());
    this.size = size;
    this.content = content;
  }

  public byte[] content() {
    return content;
  }

  @Override
  public long getColumnarProjectionSize() {
    return size;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    out.writeLong(size);
    out.writeInt(content.length);
    out.write(content);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    size = in.readLong();
    content = new byte[in.readInt()];
    in.readFully(content);
  }
}
