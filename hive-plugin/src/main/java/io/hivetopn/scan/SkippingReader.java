package io.hivetopn.scan;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.RecordReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads the parts of one split in turn. It opens nothing until the first row is asked for, since
 * Tez can make a reader while earlier splits are still tightening the cutoff.
 */
final class SkippingReader implements RecordReader<NullWritable, Object> {
  /** What differs between splits and formats. */
  interface Source {
    /** Null if the whole split can be skipped. */
    @Nullable Parts open() throws IOException;

    /** An empty row or batch. */
    Object createValue() throws IOException;
  }

  private final Source source;
  private boolean isOpen;
  private @Nullable Parts parts;
  private @Nullable RecordReader<NullWritable, Object> part;

  SkippingReader(Source source) {
    this.source = source;
  }

  @Override
  @SuppressWarnings("unchecked") // Hive's formats name a row type, and take batches too.
  public boolean next(NullWritable key, Object value) throws IOException {
    if (!isOpen) {
      isOpen = true;
      parts = source.open();
    }
    while (part == null || !part.next(key, value)) {
      closePart();
      part = parts == null ? null : (RecordReader<NullWritable, Object>) parts.next();
      if (part == null) {
        return false;
      }
    }
    return true;
  }

  @Override
  public NullWritable createKey() {
    return NullWritable.get();
  }

  @Override
  public Object createValue() {
    try {
      return source.createValue();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** At 0, Hive takes a row for its file's first, and looks up the partition and its header. */
  @Override
  public long getPos() {
    return isOpen ? 1 : 0;
  }

  /** Parts come in any order, so progress is counted in whole splits. */
  @Override
  public float getProgress() {
    return 0;
  }

  @Override
  public void close() throws IOException {
    try {
      closePart();
    } finally {
      if (parts != null) {
        parts.close();
        parts = null;
      }
    }
  }

  private void closePart() throws IOException {
    if (part != null) {
      part.close();
      part = null;
    }
  }
}
