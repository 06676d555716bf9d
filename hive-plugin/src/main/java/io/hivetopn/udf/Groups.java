package io.hivetopn.udf;

import static java.util.Collections.singletonList;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.binarysortable.BinarySortableSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.FullMapEqualComparer;
import org.apache.hadoop.hive.serde2.objectinspector.MapEqualComparer;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/**
 * Finds where each group starts in clustered rows, and fails if one comes back.
 *
 * <p>It remembers the first groups rather than the latest: when rows cycle through more groups than
 * fit, the latest are forgotten before they return. It remembers them by the whole of the bytes
 * that {@code CLUSTER BY} sorts, so clustered rows never fail.
 */
final class Groups {
  /** About 40,000 short keys: little beside a task's heap, and mixed rows repeat far sooner. */
  private static final int MAX_REMEMBERED_BYTES = 4 << 20;

  /** A set's entry, a writable and its array. */
  private static final int ENTRY_BYTES = 88;

  private static final boolean[] ASCENDING = {false};
  private static final byte[] NULL_MARKER = {0};
  private static final byte[] NOT_NULL_MARKER = {1};

  private final ObjectInspector type;
  private final ObjectInspector copiedType;
  private final MapEqualComparer maps = new FullMapEqualComparer();
  private final ByteStream.Output buffer = new ByteStream.Output();
  private final Set<BytesWritable> remembered = new HashSet<>();

  private int rememberedBytes;
  private boolean started;
  private @Nullable Object current;

  Groups(ObjectInspector type) {
    this.type = type;
    copiedType = Copies.inspector(type);
  }

  /** Whether the next row, which has this group, is the first of it. NULL is a group too. */
  boolean startsNew(@Nullable Object group) throws HiveException {
    if (started && ObjectInspectorUtils.compare(group, type, current, copiedType, maps) == 0) {
      return false;
    }
    started = true;
    current = Copies.of(group, type);
    BytesWritable bytes = serializeCurrent();
    if (remembered.contains(bytes)) {
      throw new HiveException(
          "each_top_k needs the rows of a group together, but the group "
              + Objects.toString(current, "NULL")
              + " came back after another. Read from a subquery that ends in CLUSTER BY the"
              + " group.");
    }
    if (bytes.getLength() <= MAX_REMEMBERED_BYTES - rememberedBytes - ENTRY_BYTES) {
      remembered.add(bytes);
      rememberedBytes += ENTRY_BYTES + bytes.getLength();
    }
    return true;
  }

  private BytesWritable serializeCurrent() throws HiveException {
    buffer.reset();
    try {
      BinarySortableSerDe.serializeStruct(
          buffer,
          new Object[] {current},
          singletonList(copiedType),
          ASCENDING,
          NULL_MARKER,
          NOT_NULL_MARKER);
    } catch (SerDeException e) {
      throw new HiveException(e);
    }
    return new BytesWritable(Arrays.copyOf(buffer.getData(), buffer.getLength()));
  }
}
