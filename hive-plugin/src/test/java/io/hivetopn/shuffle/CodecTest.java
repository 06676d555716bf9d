package io.hivetopn.shuffle;

import static io.hivetopn.key.RandomColumn.ROWS;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.key.KeyColumn;
import io.hivetopn.key.KeySpec;
import io.hivetopn.key.RandomColumn;
import io.hivetopn.store.Slice;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorDeserializeRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorSerializeRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.apache.hadoop.hive.serde2.fast.DeserializeRead;
import org.apache.hadoop.hive.serde2.lazybinary.fast.LazyBinaryDeserializeRead;
import org.apache.hadoop.hive.serde2.lazybinary.fast.LazyBinarySerializeWrite;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Our writing and reading of columns, against Hive's own of rows. */
class CodecTest {
  private static final List<String> COVERED =
      Stream.concat(RandomColumn.TYPES.stream(), Stream.of("varchar(9)", "char(9)"))
          .filter(
              type ->
                  ValueFormat.covers(
                      new TypeInfo[] {TypeInfoUtils.getTypeInfoFromTypeString(type)}))
          .collect(toList());

  @Property(tries = 300, seed = "7")
  void valuesHaveHivesBytesAndComeBackAsHiveReadsThem(@ForAll long seed)
      throws HiveException, IOException {
    Random random = new Random(seed);
    TypeInfo[] types = new TypeInfo[1 + random.nextInt(20)];
    VectorizedRowBatch batch = new VectorizedRowBatch(types.length);
    for (int column = 0; column < types.length; column++) {
      RandomColumn data = new RandomColumn(COVERED.get(random.nextInt(COVERED.size())), random);
      types[column] = data.at(column).type;
      batch.cols[column] = data.vector;
    }
    // Rows come several times, so that they fill more than one chunk.
    batch.selectedInUse = true;
    batch.size = 1 + random.nextInt(400);
    Arrays.setAll(batch.selected, any -> random.nextInt(ROWS));

    VectorSerializeRow<LazyBinarySerializeWrite> hives =
        new VectorSerializeRow<>(new LazyBinarySerializeWrite(types.length));
    hives.init(types);
    ValueWriter writer = new ValueWriter(types, IntStream.range(0, types.length).toArray());
    byte[][] values = new byte[batch.size][];
    Slice view = new Slice();
    for (int place = 0; place < batch.size; place++) {
      ByteStream.Output output = new ByteStream.Output();
      hives.setOutput(output);
      hives.serializeWrite(batch, batch.selected[place]);
      values[place] = Arrays.copyOf(output.getData(), output.getLength());
      if (random.nextInt(4) > 0) {
        writer.view(batch, place, view);
        assertThat(view.copy()).as(Arrays.toString(types)).isEqualTo(values[place]);
      }
    }

    VectorizedRowBatch actual = emptyBatch(types);
    new ValueReader(types, 0, values, new int[values.length]).read(actual, 0, values.length);
    assertReadAsByHive(actual, values, new LazyBinaryDeserializeRead(types, true));
  }

  @Property(tries = 300, seed = "8")
  void keysComeBackAsHiveReadsThem(@ForAll long seed) throws HiveException, IOException {
    Random random = new Random(seed);
    RandomColumn data =
        new RandomColumn(RandomColumn.TYPES.get(random.nextInt(RandomColumn.TYPES.size())), random);
    KeySpec key = data.at(0);
    TypeInfo[] types = {key.type};
    VectorizedRowBatch actual = emptyBatch(types);
    KeyColumn column = key.newColumn();

    for (int row = 0; row < ROWS; row++) {
      column.read(data.serialized[row], 0, data.serialized[row].length, actual.cols, row);
    }

    Properties order = new Properties();
    order.setProperty("serialization.sort.order", key.direction.descending ? "-" : "+");
    order.setProperty("serialization.sort.order.null", key.direction.nullsFirst ? "a" : "z");
    assertReadAsByHive(
        actual, data.serialized, BinarySortableDeserializeRead.with(types, true, order));
  }

  private static void assertReadAsByHive(
      VectorizedRowBatch actual, byte[][] rows, DeserializeRead format)
      throws HiveException, IOException {
    VectorizedRowBatch expected = emptyBatch(format.typeInfos());
    VectorDeserializeRow<DeserializeRead> hives = new VectorDeserializeRow<>(format);
    hives.init(0);
    for (int row = 0; row < rows.length; row++) {
      hives.setBytes(rows[row], 0, rows[row].length);
      hives.deserialize(expected, row);
      for (int column = 0; column < expected.numCols; column++) {
        assertThat(textOf(actual.cols[column], row))
            .as("%s", format.typeInfos()[column])
            .isEqualTo(textOf(expected.cols[column], row));
      }
    }
  }

  private static String textOf(ColumnVector vector, int row) {
    if (!vector.noNulls && vector.isNull[row]) {
      return "NULL";
    }
    if (vector instanceof BytesColumnVector) {
      BytesColumnVector text = (BytesColumnVector) vector;
      return Arrays.toString(
          Arrays.copyOfRange(
              text.vector[row], text.start[row], text.start[row] + text.length[row]));
    }
    if (vector instanceof TimestampColumnVector) {
      return ((TimestampColumnVector) vector).time[row]
          + " "
          + ((TimestampColumnVector) vector).nanos[row];
    }
    StringBuilder text = new StringBuilder();
    vector.stringifyValue(text, row);
    return text.toString();
  }

  private static VectorizedRowBatch emptyBatch(TypeInfo[] types) {
    VectorizedRowBatch batch = new VectorizedRowBatch(types.length);
    Arrays.setAll(batch.cols, column -> VectorizedBatchUtil.createColumnVector(types[column]));
    batch.reset();
    return batch;
  }
}
