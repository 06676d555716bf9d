package io.hivetopn.firstpass;

import io.hivetopn.sketch.Sketch;
import io.hivetopn.task.Specs;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BinaryObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/**
 * The one task that adds up the sketches of a first pass. It gives the candidates, or no bytes if
 * every group is one.
 */
public class SketchMerger implements Predicate<Object>, Supplier<byte @Nullable []> {
  /** Adds up some of them for that task. */
  public static final class Combiner extends SketchMerger {
    public Combiner(
        Operator<?> operator,
        String spec,
        List<ExprNodeDesc> columns,
        Map<String, LongWritable> unused)
        throws HiveException {
      super(operator, spec, columns, unused);
    }

    @Override
    public byte @Nullable [] get() {
      if (super.isIncomplete) {
        return new byte[0];
      }
      // One that got no sketch sends none.
      return super.merged == null ? null : super.merged.encode();
    }
  }

  private final FirstPassSpec spec;
  private final ExprNodeEvaluator<?> column;
  private final BinaryObjectInspector inspector;

  private @Nullable Sketch merged;
  private int buckets;
  private boolean isIncomplete;

  public SketchMerger(
      Operator<?> operator,
      String spec,
      List<ExprNodeDesc> columns,
      Map<String, LongWritable> unused)
      throws HiveException {
    this.spec = Specs.read(spec, FirstPassSpec.class);
    column = ExprNodeEvaluatorFactory.get(columns.get(0));
    inspector = (BinaryObjectInspector) column.initialize(operator.getInputObjInspectors()[0]);
  }

  @Override
  public boolean test(Object row) {
    ByteBuffer part = read(row);
    int partBuckets = part.hasRemaining() ? Sketch.bucketsOf(part) : 0;
    // A task that gave up bounds nothing, and one with another heap may have other buckets.
    isIncomplete |= partBuckets == 0 || (merged != null && partBuckets != buckets);
    if (!isIncomplete) {
      buckets = partBuckets;
      merged = merged == null ? spec.newSketch(buckets) : merged;
      merged.merge(part);
    }
    return true;
  }

  @Override
  public byte @Nullable [] get() {
    return merged == null || isIncomplete ? new byte[0] : merged.candidates().encode();
  }

  private ByteBuffer read(Object row) {
    try {
      BytesWritable bytes = inspector.getPrimitiveWritableObject(column.evaluate(row));
      return ByteBuffer.wrap(bytes.getBytes(), 0, bytes.getLength());
    } catch (HiveException e) {
      throw new IllegalStateException("Error reading the sketch of a first pass", e);
    }
  }
}
