package io.hivetopn.maxby;

import static java.util.Collections.singletonList;

import io.hivetopn.compat.Getters;
import io.hivetopn.key.Magnitudes;
import io.hivetopn.task.Specs;
import io.hivetopn.udf.Copies;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationBufferRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationDesc;
import org.apache.hadoop.hive.ql.exec.vector.VectorExtractRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.aggregates.VectorAggregateExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs the evaluator of {@code max_by}, {@code min_by}, or a struct's {@code max} or {@code min},
 * on batches.
 *
 * <p>A row whose key is plainly worse than n others of its group costs one comparison of doubles.
 * Any other is taken out of the batch and given to the evaluator of row mode. That alone decides,
 * so the results are those of row mode.
 */
@SuppressWarnings({"deprecation", "serial"}) // Hive's own signatures; and it is made in the task.
public final class BatchEvaluator extends VectorAggregateExpression {
  /** A group, its threshold and the evaluator's state, without their rows. */
  private static final int GROUP_BYTES = 192;

  private static final int ROW_BYTES = 40;

  private final AggregateSpec spec;
  private final GenericUDAFEvaluator evaluator;
  private final VectorExtractRow reader = new VectorExtractRow();
  private final PartialWriter writer;
  private final Object[] fields;

  /** The fields; or the struct of them. */
  private final Object[] arguments;

  private final int keyColumn;

  /** Null for a key of which only the evaluator can tell. */
  private final @Nullable Magnitudes magnitudes;

  private final int sign;
  private final int n;

  public BatchEvaluator(VectorAggregationDesc desc) throws HiveException, ClassNotFoundException {
    super(desc);
    spec = Specs.read(desc.getAggregationName(), AggregateSpec.class);
    List<TypeInfo> types = Getters.fieldTypes(spec.type);
    reader.init(types.toArray(new TypeInfo[0]), spec.columns);
    int key = spec.isOfStruct ? 0 : 1;
    keyColumn = spec.columns[key];
    magnitudes = Magnitudes.canRead(types.get(key)) ? new Magnitudes(types.get(key)) : null;
    sign = spec.wantsGreatest ? 1 : -1;
    n = Math.max(1, spec.n);

    List<TypeInfo> argumentTypes =
        new ArrayList<>(spec.isOfStruct ? singletonList(spec.type) : types);
    if (spec.n > 0) {
      argumentTypes.add(TypeInfoFactory.intTypeInfo);
    }
    arguments = new Object[argumentTypes.size()];
    fields = spec.isOfStruct ? new Object[types.size()] : arguments;
    if (spec.isOfStruct) {
      arguments[0] = fields;
    } else if (spec.n > 0) {
      arguments[2] = new IntWritable(spec.n);
    }
    Class<?> loaded = JavaUtils.loadClass(spec.evaluator);
    evaluator = ReflectionUtils.newInstance(loaded.asSubclass(GenericUDAFEvaluator.class), null);
    ObjectInspector partial =
        evaluator.init(
            GenericUDAFEvaluator.Mode.PARTIAL1,
            argumentTypes.stream()
                .map(TypeInfoUtils::getStandardWritableObjectInspectorFromTypeInfo)
                .toArray(ObjectInspector[]::new));
    writer = new PartialWriter(partial);
  }

  @Override
  public AggregationBuffer getNewAggregationBuffer() {
    return new Group();
  }

  @Override
  public void aggregateInput(AggregationBuffer group, VectorizedRowBatch batch)
      throws HiveException {
    tellZerosApart(batch);
    for (int i = 0; i < batch.size; i++) {
      add((Group) group, batch, batch.selectedInUse ? batch.selected[i] : i);
    }
  }

  @Override
  public void aggregateInputSelection(
      VectorAggregationBufferRow[] groups, int aggregate, VectorizedRowBatch batch)
      throws HiveException {
    tellZerosApart(batch);
    for (int i = 0; i < batch.size; i++) {
      Group group = (Group) groups[i].getAggregationBuffer(aggregate);
      add(group, batch, batch.selectedInUse ? batch.selected[i] : i);
    }
  }

  @Override
  public void assignRowColumn(VectorizedRowBatch batch, int row, int column, AggregationBuffer of)
      throws HiveException {
    Group group = (Group) of;
    Object partial = group.state == null ? null : evaluator.terminatePartial(group.state);
    writer.write(partial, group.rows, batch, row, column);
  }

  @Override
  public void reset(AggregationBuffer group) {
    group.reset();
  }

  @Override
  public long getAggregationBufferFixedSize() {
    return GROUP_BYTES;
  }

  @Override
  public boolean matches(
      String name,
      ColumnVector.Type input,
      ColumnVector.Type output,
      GenericUDAFEvaluator.Mode of) {
    return true;
  }

  /** Parquet's reader fills every row, but then takes 0.0 and -0.0 for one repeated value. */
  private void tellZerosApart(VectorizedRowBatch batch) {
    for (int column : spec.columns) {
      if (column < spec.parquetColumns && batch.cols[column] instanceof DoubleColumnVector) {
        DoubleColumnVector numbers = (DoubleColumnVector) batch.cols[column];
        numbers.isRepeating &= !numbers.noNulls || numbers.vector[0] != 0;
      }
    }
  }

  private void add(Group group, VectorizedRowBatch batch, int row) throws HiveException {
    ColumnVector keys = batch.cols[keyColumn];
    int at = keys.isRepeating ? 0 : row;
    boolean isNull = !keys.noNulls && keys.isNull[at];
    double key = isNull || magnitudes == null ? Double.NaN : sign * magnitudes.of(keys, at);
    // A struct whose first field is NULL still counts.
    if (key < group.threshold.value() || (isNull && !spec.isOfStruct)) {
      return;
    }
    if (!Double.isNaN(key)) {
      group.threshold.add(key, n);
    }
    reader.extractRow(batch, row, fields);
    long rowBytes = ROW_BYTES;
    for (Object field : fields) {
      rowBytes += Copies.sizeInBytes(field);
    }
    group.rows = Math.min(n, group.rows + 1);
    group.bytes = Math.max(group.bytes, group.rows * rowBytes);
    if (group.state == null) {
      group.state = evaluator.getNewAggregationBuffer();
    }
    evaluator.iterate(group.state, arguments);
  }

  private static final class Group implements AggregationBuffer {
    Threshold threshold = new Threshold();
    GenericUDAFEvaluator.@Nullable AggregationBuffer state;

    /** How many the state holds, and their size if each were as large as any that it was given. */
    int rows;

    long bytes;

    @Override
    public int getVariableSize() {
      return (int) Math.min(bytes, Integer.MAX_VALUE / 128);
    }

    @Override
    public void reset() {
      threshold = new Threshold();
      state = null;
      rows = 0;
      bytes = 0;
    }
  }
}
