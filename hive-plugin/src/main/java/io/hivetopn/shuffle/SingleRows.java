package io.hivetopn.shuffle;

import static java.util.Arrays.asList;

import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.Deserializer;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;

/** For a reducer in row mode. A row is Hive's own key and value, and then a field for each rank. */
final class SingleRows implements Output {
  private final Operator<?> next;
  private final Deserializer keys;
  private final Deserializer values;
  private final List<TiePolicy> functions;
  private final ObjectInspector inspector;
  private final BytesWritable key = new BytesWritable();
  private final BytesWritable value = new BytesWritable();
  private final IntWritable[] ranks;
  private final Object[] fields;

  SingleRows(Operator<?> next, Deserializer keys, Deserializer values, List<TiePolicy> functions)
      throws SerDeException {
    this.next = next;
    this.keys = keys;
    this.values = values;
    this.functions = functions;
    List<String> names = new ArrayList<>(Utilities.reduceFieldNameList);
    List<ObjectInspector> inspectors =
        new ArrayList<>(asList(keys.getObjectInspector(), values.getObjectInspector()));
    ranks = new IntWritable[functions.size()];
    fields = new Object[names.size() + ranks.length];
    for (int i = 0; i < ranks.length; i++) {
      ranks[i] = new IntWritable();
      fields[names.size()] = ranks[i];
      names.add(nameOfRank(i));
      inspectors.add(PrimitiveObjectInspectorFactory.writableIntObjectInspector);
    }
    inspector = ObjectInspectorFactory.getStandardStructObjectInspector(names, inspectors);
  }

  static String nameOfRank(int function) {
    return "rank" + function;
  }

  @Override
  public ObjectInspector inspector() {
    return inspector;
  }

  @Override
  public void add(Run row, Ranks counted) throws HiveException {
    key.set(row.bytes, row.keyFrom, row.keyLength);
    value.set(row.bytes, row.valueFrom(), row.valueLength);
    try {
      fields[0] = keys.deserialize(key);
      fields[1] = values.deserialize(value);
    } catch (SerDeException e) {
      throw new HiveException(e);
    }
    for (int i = 0; i < ranks.length; i++) {
      ranks[i].set(counted.of(functions.get(i)));
    }
    next.process(fields, 0);
  }

  @Override
  public void finish() {}
}
