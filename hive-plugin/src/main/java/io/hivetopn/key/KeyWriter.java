package io.hivetopn.key;

import io.hivetopn.store.Slice;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.binarysortable.BinarySortableSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;

/**
 * Makes the bytes that a sink would make of a row's keys, for a stage that has no sink to do it.
 * The order comes first, since that is all that a store of keys holds.
 *
 * <pre>
 * | order columns | group columns |
 * </pre>
 */
public final class KeyWriter {
  private final ByteStream.Output output = new ByteStream.Output();
  private final Columns order;
  private final Columns group;
  private final boolean orderCanBeAmbiguous;
  private final boolean groupCanBeAmbiguous;
  private int orderEnd;

  public KeyWriter(BatchKeys keys, TiePolicy policy) {
    order = new Columns(keys.order);
    group = new Columns(keys.group);
    orderCanBeAmbiguous = policy.keepsTies() && SerializedField.anyCanBeAmbiguous(order.fields);
    groupCanBeAmbiguous = SerializedField.anyCanBeAmbiguous(group.fields);
  }

  /** Writes a row of a batch. */
  public void write(ColumnVector[] vectors, int row) {
    output.reset();
    order.write(vectors, row);
    orderEnd = output.getLength();
    group.write(vectors, row);
  }

  /** Writes a row's values, of which each key's index names one. */
  public void write(Object[] values, ObjectInspector[] inspectors) throws SerDeException {
    output.reset();
    order.write(values, inspectors);
    orderEnd = output.getLength();
    group.write(values, inspectors);
  }

  public void viewOrder(Slice view) {
    view.set(output.getData(), 0, orderEnd);
  }

  public void viewGroup(Slice view) {
    view.set(output.getData(), orderEnd, output.getLength() - orderEnd);
  }

  /** In the sense of {@link KeyLayout}. */
  public boolean isAmbiguous() {
    byte[] key = output.getData();
    return (orderCanBeAmbiguous && SerializedField.anyIsAmbiguous(order.fields, key, 0))
        || (groupCanBeAmbiguous && SerializedField.anyIsAmbiguous(group.fields, key, orderEnd));
  }

  /** Whether every char and varchar of the key is ASCII. */
  public boolean hasOnlyAsciiChars() {
    return order.hasOnlyAsciiChars(0) && group.hasOnlyAsciiChars(orderEnd);
  }

  private final class Columns {
    final SerializedField[] fields;
    private final List<KeySpec> keys;
    private final boolean[] descending;
    private final byte[] nullMarkers;
    private final byte[] valueMarkers;
    private final Object[] row;
    private final List<ObjectInspector> rowInspectors = new ArrayList<>();

    /** Made at the first batch, since some types of row mode have no vector. */
    private final List<KeySerializer> serializers = new ArrayList<>();

    Columns(List<KeySpec> keys) {
      this.keys = keys;
      fields = new SerializedField[keys.size()];
      descending = new boolean[keys.size()];
      nullMarkers = new byte[keys.size()];
      valueMarkers = new byte[keys.size()];
      row = new Object[keys.size()];
      for (int i = 0; i < fields.length; i++) {
        Direction direction = keys.get(i).direction;
        fields[i] = new SerializedField(keys.get(i).type, direction);
        descending[i] = direction.descending;
        valueMarkers[i] = (byte) direction.valueMarker;
        nullMarkers[i] = (byte) (1 - direction.valueMarker);
      }
    }

    void write(ColumnVector[] vectors, int at) {
      if (serializers.size() < fields.length) {
        keys.forEach(key -> serializers.add(new KeySerializer(key.type, key.direction)));
      }
      for (int i = 0; i < fields.length; i++) {
        Slice bytes = serializers.get(i).serialize(vectors[keys.get(i).index], at);
        output.write(bytes.bytes(), bytes.from(), bytes.length());
      }
    }

    void write(Object[] values, ObjectInspector[] inspectors) throws SerDeException {
      if (row.length == 0) {
        return;
      }
      if (rowInspectors.size() < fields.length) {
        keys.forEach(key -> rowInspectors.add(inspectors[key.index]));
      }
      for (int i = 0; i < row.length; i++) {
        row[i] = values[keys.get(i).index];
      }
      BinarySortableSerDe.serializeStruct(
          output, row, rowInspectors, descending, nullMarkers, valueMarkers);
    }

    boolean hasOnlyAsciiChars(int from) {
      byte[] key = output.getData();
      int at = from;
      for (int i = 0; i < fields.length; i++) {
        for (int end = fields[i].skip(key, at); at < end; at++) {
          if (keys.get(i).type instanceof BaseCharTypeInfo
              && keys.get(i).direction.read(key, at) >= 0x80) {
            return false;
          }
        }
      }
      return true;
    }
  }
}
