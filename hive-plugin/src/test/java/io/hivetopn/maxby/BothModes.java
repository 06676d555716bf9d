package io.hivetopn.maxby;

import static java.util.stream.Collectors.toList;
import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.copyToStandardJavaObject;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo;

import io.hivetopn.plan.graph.Expressions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.vector.VectorAssignRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorExtractRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.IdentityExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.optimizer.physical.Vectorizer;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.VectorFilterDesc;
import org.apache.hadoop.hive.ql.plan.VectorSelectDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** Evaluates an expression on the {@link Operand}s' columns, row by row and in batches. */
final class BothModes {
  private static final HiveConf CONF = new HiveConf();
  private static final int ROWS = 48;

  /** One batch is used for all, as in a task, so each finds what the one before has left. */
  private enum Shape {
    WITH_NULLS,
    SELECTED,
    FIRST_REPEATS,
    NO_NULLS,
    FIRST_IS_NULL,
    OTHERS_REPEAT,
    ALL_REPEAT,
    OTHERS_ARE_NULL,
    SELECTED_NO_NULLS
  }

  private final ExprNodeDesc expression;
  private final Random random;
  private final List<String> names;
  private final List<Operand> operands;
  private final List<TypeInfo> types;

  BothModes(ExprNodeDesc expression, Random random) {
    this.expression = expression;
    this.random = random;
    names = Expressions.columns(expression).distinct().collect(toList());
    operands =
        names.stream()
            .map(name -> Operand.ALL.get(Integer.parseInt(name.substring(1)) / 2))
            .collect(toList());
    types = operands.stream().map(operand -> operand.type).collect(toList());
  }

  /** The first, as a projection or as a filter, and with decimals as longs or not. */
  Optional<String> difference() {
    boolean isCondition = expression.getTypeInfo().equals(TypeInfoFactory.booleanTypeInfo);
    boolean hasDecimal = types.stream().anyMatch(DecimalTypeInfo.class::isInstance);
    try {
      for (int way = 0; way < 4; way++) {
        boolean filters = way % 2 == 1;
        boolean decimal64 = way >= 2;
        if ((isCondition || !filters) && (hasDecimal || !decimal64)) {
          compare(filters, decimal64);
        }
      }
      return Optional.empty();
    } catch (HiveException | RuntimeException | AssertionError e) {
      return Optional.of(expression.getExprString() + " on " + types + ": " + e);
    }
  }

  private void compare(boolean filters, boolean decimal64) throws HiveException {
    List<DataTypePhysicalVariation> variations = new ArrayList<>();
    for (TypeInfo type : types) {
      boolean isLong =
          decimal64
              && type instanceof DecimalTypeInfo
              && ((DecimalTypeInfo) type).precision() <= 18;
      variations.add(
          isLong ? DataTypePhysicalVariation.DECIMAL_64 : DataTypePhysicalVariation.NONE);
    }
    VectorizationContext context = new VectorizationContext("test", names, types, variations, CONF);
    VectorExpression vector = filters ? asFilter(context) : asProjection(context);
    VectorExpression.doTransientInit(vector, CONF);
    VectorizedRowBatch batch = newBatch(context, variations);
    VectorAssignRow writer = new VectorAssignRow();
    writer.init(types.stream().map(TypeInfo::getTypeName).collect(toList()));
    VectorExtractRow reader = new VectorExtractRow();
    reader.init(new TypeInfo[] {expression.getTypeInfo()}, new int[] {vector.getOutputColumnNum()});
    ObjectInspector read = getStandardWritableObjectInspectorFromTypeInfo(expression.getTypeInfo());

    ExprNodeEvaluator<?> evaluator = ExprNodeEvaluatorFactory.get(expression.clone(), CONF);
    ObjectInspector evaluated =
        evaluator.initialize(
            getStandardWritableObjectInspectorFromTypeInfo(
                TypeInfoFactory.getStructTypeInfo(names, types)));

    for (Shape shape : Shape.values()) {
      Object[][] rows = fill(batch, writer, shape);
      int[] given = selected(batch);
      vector.evaluate(batch);
      int[] kept = selected(batch);
      for (int row : given) {
        Object expected = copyToStandardJavaObject(evaluator.evaluate(rows[row]), evaluated);
        Object[] extracted = new Object[1];
        if (!filters) {
          reader.extractRow(batch, row, extracted);
        }
        Object actual =
            filters
                ? (Object) (Arrays.binarySearch(kept, row) >= 0)
                : copyToStandardJavaObject(extracted[0], read);
        String right = show(filters ? (Object) Boolean.TRUE.equals(expected) : expected);
        if (!right.equals(show(actual)) || (!filters && !Arrays.equals(given, kept))) {
          throw new AssertionError(
              String.format(
                  "%s gives %s for %s (%s, filter %s, decimal64 %s)",
                  Arrays.toString(rows[row]), show(actual), right, shape, filters, decimal64));
        }
      }
      if (Arrays.stream(kept).anyMatch(row -> Arrays.binarySearch(given, row) < 0)) {
        throw new AssertionError("a row came back in " + shape);
      }
    }
  }

  private VectorExpression asFilter(VectorizationContext context) throws HiveException {
    VectorFilterDesc vector = new VectorFilterDesc();
    FilterDesc filter = new FilterDesc(expression.clone(), false);
    Vectorizer.vectorizeFilterOperator(
        OperatorFactory.get(new CompilationOpContext(), filter), context, vector);
    return vector.getPredicateExpression();
  }

  private VectorExpression asProjection(VectorizationContext context) throws HiveException {
    VectorSelectDesc vector = new VectorSelectDesc();
    SelectDesc select = new SelectDesc(Arrays.asList(expression.clone()), Arrays.asList("result"));
    Vectorizer.vectorizeSelectOperator(
        OperatorFactory.get(new CompilationOpContext(), select), context, vector);
    // A cast that changes no bit leaves nothing to evaluate.
    return vector.getSelectExpressions().length == 0
        ? new IdentityExpression(vector.getProjectedOutputColumns()[0])
        : vector.getSelectExpressions()[0];
  }

  private VectorizedRowBatch newBatch(
      VectorizationContext context, List<DataTypePhysicalVariation> variations) {
    String[] scratch = context.getScratchColumnTypeNames();
    VectorizedRowBatch batch = new VectorizedRowBatch(types.size() + scratch.length);
    for (int i = 0; i < batch.numCols; i++) {
      int s = i - types.size();
      batch.cols[i] =
          s < 0
              ? VectorizedBatchUtil.createColumnVector(types.get(i), variations.get(i))
              : VectorizedBatchUtil.createColumnVector(
                  scratch[s], context.getScratchDataTypePhysicalVariations()[s]);
    }
    return batch;
  }

  /** Returns the rows, as writables. */
  private Object[][] fill(VectorizedRowBatch batch, VectorAssignRow writer, Shape shape) {
    Object[][] rows = new Object[ROWS][types.size()];
    batch.reset();
    for (int column = 0; column < types.size(); column++) {
      boolean isNull = shape == (column == 0 ? Shape.FIRST_IS_NULL : Shape.OTHERS_ARE_NULL);
      boolean repeats =
          isNull
              || shape == Shape.ALL_REPEAT
              || shape == (column == 0 ? Shape.FIRST_REPEATS : Shape.OTHERS_REPEAT);
      boolean hasNulls = !repeats && shape != Shape.NO_NULLS && shape != Shape.SELECTED_NO_NULLS;
      List<Object> values = operands.get(column).writables;
      for (int row = 0; row < ROWS; row++) {
        Object value =
            isNull || (hasNulls && random.nextInt(5) == 0)
                ? null
                : values.get(random.nextInt(values.size()));
        rows[row][column] = repeats && row > 0 ? rows[0][column] : value;
        if (row == 0 || !repeats) {
          writer.assignRowColumn(batch, row, column, value);
        }
      }
      batch.cols[column].isRepeating = repeats;
    }
    batch.selectedInUse = shape == Shape.SELECTED || shape == Shape.SELECTED_NO_NULLS;
    batch.size = batch.selectedInUse ? ROWS / 2 : ROWS;
    Arrays.setAll(batch.selected, i -> 2 * i + 1);
    return rows;
  }

  private static int[] selected(VectorizedRowBatch batch) {
    return IntStream.range(0, batch.size)
        .map(i -> batch.selectedInUse ? batch.selected[i] : i)
        .toArray();
  }

  private static String show(@Nullable Object value) {
    if (value instanceof List) {
      return ((List<?>) value).stream().map(BothModes::show).collect(toList()).toString();
    }
    return value instanceof byte[] ? Arrays.toString((byte[]) value) : String.valueOf(value);
  }
}
