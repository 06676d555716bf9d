package io.hivetopn.udf;

import static java.util.Arrays.asList;
import static java.util.Objects.requireNonNull;

import io.hivetopn.shell.WindowShell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.WindowingSpec.WindowType;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.AbstractAggregationBuffer;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFParameterInfo;
import org.apache.hadoop.hive.ql.udf.generic.ISupportStreamingModeForWindowing;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.IntWritable;
import org.jspecify.annotations.Nullable;

/**
 * Computes {@code max_by} and {@code min_by}. A partial result is a struct of the keys, best first,
 * their values, and n if the call has one.
 *
 * <p>It must not be {@code Serializable}. A {@code GROUP BY} then carries only the name of its
 * class, and each operator makes its own instance; otherwise two operators in different modes would
 * share one, as they do beside {@code count(DISTINCT)}. So the direction is a subclass, and n comes
 * with the rows.
 */
@SuppressWarnings("deprecation") // Hive's own signatures use AggregationBuffer.
abstract class ByKeyEvaluator extends GenericUDAFEvaluator {
  static final class Greatest extends ByKeyEvaluator {
    Greatest() {
      super(Ranking.Best.GREATEST);
    }
  }

  static final class Least extends ByKeyEvaluator {
    Least() {
      super(Ranking.Best.LEAST);
    }
  }

  private static final List<String> PARTIAL_FIELDS = asList("keys", "values", "n");

  /**
   * Hive adds up all estimates in an int, and asks on every row while it holds a multiple of 1,000
   * groups. Once the sum overflows, it aggregates nothing more and shuffles every row. So the
   * estimates stop at this total, which leaves room for a hundred calls in one query.
   */
  private static final int MAX_REPORTED_BYTES = 1 << 24;

  private final Ranking.Best best;
  private @Nullable Input input;
  private int reportedBytes;

  private ByKeyEvaluator(Ranking.Best best) {
    this.best = best;
  }

  /** Checks a call, and returns what its plan is to hold. */
  GenericUDAFEvaluator forCall(String name, GenericUDAFParameterInfo call)
      throws UDFArgumentException {
    ObjectInspector[] types = call.getParameterObjectInspectors();
    Arguments arguments = new Arguments(name + "(value, key[, n])", types, 2, 3);
    if (call.isDistinct()) {
      throw arguments.wrong(0, "DISTINCT is not supported. Put it in a subquery.");
    }
    arguments.sortable(1, "key");
    if (types.length == 3) {
      arguments.count(2);
    }
    return call.isWindowing() ? new WindowShell(getClass().getName()) : this;
  }

  @Override
  public ObjectInspector init(Mode mode, ObjectInspector[] parameters) throws HiveException {
    super.init(mode, parameters);
    boolean readsRows = mode == Mode.PARTIAL1 || mode == Mode.COMPLETE;
    Input input = readsRows ? new Rows(best, parameters) : Partials.of(best, parameters[0]);
    this.input = input;
    reportedBytes = 0;

    ObjectInspector value = Copies.inspector(input.valueType);
    if (mode == Mode.FINAL || mode == Mode.COMPLETE) {
      return input.hasN ? ObjectInspectorFactory.getStandardListObjectInspector(value) : value;
    }
    List<ObjectInspector> fields =
        asList(
            ObjectInspectorFactory.getStandardListObjectInspector(
                Copies.inspector(input.ranking.keyType)),
            ObjectInspectorFactory.getStandardListObjectInspector(value),
            PrimitiveObjectInspectorFactory.writableIntObjectInspector);
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        partialPart(PARTIAL_FIELDS), partialPart(fields));
  }

  @Override
  public AggregationBuffer getNewAggregationBuffer() {
    return new State();
  }

  @Override
  public void reset(AggregationBuffer state) {
    ((State) state).rows = null;
  }

  @Override
  public void iterate(AggregationBuffer state, Object[] row) {
    ((Rows) input()).add((State) state, row);
  }

  @Override
  public void merge(AggregationBuffer state, @Nullable Object partial) {
    if (partial != null) {
      ((Partials) input()).add((State) state, partial);
    }
  }

  @Override
  public @Nullable Object terminatePartial(AggregationBuffer state) {
    BestRows held = ((State) state).rows;
    if (held == null) {
      return null;
    }
    List<BestRows.Row> rows = held.bestFirst();
    List<Object> keys = new ArrayList<>(rows.size());
    rows.forEach(row -> keys.add(row.key));
    return partialPart(asList(keys, values(rows), new IntWritable(held.limit())));
  }

  @Override
  public @Nullable Object terminate(AggregationBuffer state) {
    BestRows held = ((State) state).rows;
    List<BestRows.Row> rows = held == null ? Collections.emptyList() : held.bestFirst();
    if (rows.isEmpty()) {
      return null;
    }
    return input().hasN ? values(rows) : rows.get(0).value;
  }

  /** Hive computes any other frame afresh for each row. */
  @Override
  public @Nullable GenericUDAFEvaluator getWindowingEvaluator(WindowFrameDef frame) {
    boolean onlyGrows =
        frame.getWindowType() == WindowType.ROWS
            && frame.isStartUnbounded()
            && frame.getEnd().isCurrentRow();
    return onlyGrows ? new Running(this) : null;
  }

  private Input input() {
    return requireNonNull(input, "init comes first");
  }

  private <T> List<T> partialPart(List<T> fields) {
    return input().hasN ? fields : new ArrayList<>(fields.subList(0, 2));
  }

  private static List<@Nullable Object> values(List<BestRows.Row> rows) {
    List<@Nullable Object> values = new ArrayList<>(rows.size());
    rows.forEach(row -> values.add(row.value));
    return values;
  }

  /** One group. */
  @AggregationType(estimable = true)
  private final class State extends AbstractAggregationBuffer {
    /** Absent until a row has told n. */
    @Nullable BestRows rows;

    @Override
    public int estimate() {
      if (rows == null || reportedBytes == MAX_REPORTED_BYTES) {
        return 0;
      }
      int bytes = (int) Math.min(rows.sizeInBytes(), MAX_REPORTED_BYTES - reportedBytes);
      reportedBytes += bytes;
      return bytes;
    }
  }

  /** What the mode reads. */
  private abstract static class Input {
    final Ranking ranking;
    final ObjectInspector valueType;
    final boolean hasN;

    Input(Ranking.Best best, ObjectInspector keyType, ObjectInspector valueType, boolean hasN) {
      ranking = new Ranking(keyType, best, Ranking.Tie.HELD_ROW_STAYS);
      this.valueType = valueType;
      this.hasN = hasN;
    }
  }

  private static final class Rows extends Input {
    private final ObjectInspector[] types;

    Rows(Ranking.Best best, ObjectInspector[] types) {
      super(best, types[1], types[0], types.length == 3);
      this.types = types;
    }

    void add(State state, Object[] row) {
      if (state.rows == null) {
        state.rows = new BestRows(ranking, hasN ? readN(row[2], types[2]) : 1);
      }
      if (state.rows.admits(row[1])) {
        state.rows.add(row[1], Copies.of(row[0], valueType));
      }
    }
  }

  private static final class Partials extends Input {
    private final StructObjectInspector type;
    private final List<? extends StructField> fields;
    private final ListObjectInspector keysType;
    private final ListObjectInspector valuesType;

    static Partials of(Ranking.Best best, ObjectInspector type) {
      StructObjectInspector struct = (StructObjectInspector) type;
      List<? extends StructField> fields = struct.getAllStructFieldRefs();
      return new Partials(
          best,
          struct,
          (ListObjectInspector) fields.get(0).getFieldObjectInspector(),
          (ListObjectInspector) fields.get(1).getFieldObjectInspector());
    }

    private Partials(
        Ranking.Best best,
        StructObjectInspector type,
        ListObjectInspector keysType,
        ListObjectInspector valuesType) {
      super(
          best,
          keysType.getListElementObjectInspector(),
          valuesType.getListElementObjectInspector(),
          type.getAllStructFieldRefs().size() == 3);
      this.type = type;
      this.fields = type.getAllStructFieldRefs();
      this.keysType = keysType;
      this.valuesType = valuesType;
    }

    void add(State state, Object partial) {
      if (state.rows == null) {
        int n = hasN ? readN(field(partial, 2), fields.get(2).getFieldObjectInspector()) : 1;
        state.rows = new BestRows(ranking, n);
      }
      Object keys = field(partial, 0);
      Object values = field(partial, 1);
      for (int i = 0; i < keysType.getListLength(keys); i++) {
        Object key = keysType.getListElement(keys, i);
        if (!state.rows.admits(key)) {
          return; // The rest are no better.
        }
        state.rows.add(key, Copies.of(valuesType.getListElement(values, i), valueType));
      }
    }

    private Object field(Object partial, int position) {
      return type.getStructFieldData(partial, fields.get(position));
    }
  }

  private static int readN(Object n, ObjectInspector type) {
    return PrimitiveObjectInspectorUtils.getInt(n, (PrimitiveObjectInspector) type);
  }

  /** A frame from the first row to the current one, in one pass. It is made in the task. */
  private static final class Running extends ByKeyEvaluator
      implements ISupportStreamingModeForWindowing {
    Running(ByKeyEvaluator initialized) {
      super(initialized.best);
      super.input = initialized.input;
    }

    /** Hive does not call {@code init} here, so the mode that it would go by is unset. */
    @Override
    public void aggregate(AggregationBuffer state, Object[] row) {
      iterate(state, row);
    }

    @Override
    public Object getNextResult(AggregationBuffer state) {
      Object result = terminate(state);
      return result == null ? NULL_RESULT : result;
    }

    @Override
    public int getRowsRemainingAfterTerminate() {
      return 0;
    }
  }
}
