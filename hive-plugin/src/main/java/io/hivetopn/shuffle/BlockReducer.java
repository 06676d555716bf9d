package io.hivetopn.shuffle;

import io.hivetopn.compat.Getters;
import io.hivetopn.task.Specs;
import io.hivetopn.task.TaskShare;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde2.Deserializer;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BinaryObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a reducer's new root does: merges the blocks that arrive, ranks their rows, and passes on
 * those within the bound.
 */
public final class BlockReducer
    implements Consumer<@Nullable Object>, Supplier<ObjectInspector>, Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(BlockReducer.class);

  /** To Hive, a block is this column of the reducer's input. */
  static final String COLUMN = "_col0";

  /** What the planner tells the root, beside Hive's own descriptors. */
  static final class Spec implements Serializable {
    private static final long serialVersionUID = 1L;

    final BlockSpec blocks;
    final TaskShare share;

    /** In a vectorized reducer, where each of the window's functions would have put its result. */
    final int[] rankColumns;

    Spec(BlockSpec blocks, TaskShare share, int[] rankColumns) {
      this.blocks = blocks;
      this.share = share;
      this.rankColumns = rankColumns;
    }
  }

  private final ExprNodeEvaluator<?> column;
  private final BinaryObjectInspector inspector;
  private final Ranks ranks;
  private final Output output;
  private final RunMerger merger;

  /**
   * For the task of this root.
   *
   * @param hives the descriptors of the key and the value, and if the reducer is vectorized, its
   *     batch
   */
  public BlockReducer(Operator<?> root, String encoded, List<?> hives)
      throws HiveException, SerDeException {
    Spec spec = Specs.read(encoded, Spec.class);
    column =
        ExprNodeEvaluatorFactory.get(
            new ExprNodeColumnDesc(TypeInfoFactory.binaryTypeInfo, "VALUE." + COLUMN, null, false));
    inspector = (BinaryObjectInspector) column.initialize(root.getInputObjInspectors()[0]);
    ranks = new Ranks(spec.blocks);
    merger = new RunMerger(spec.share.bytesFor(root.getConf()), this::rank);

    Operator<?> next = root.getChildOperators().get(0);
    Deserializer keys = Getters.newDeserializer((TableDesc) hives.get(0));
    Deserializer values = Getters.newDeserializer((TableDesc) hives.get(1));
    if (hives.size() == 2) {
      output = new SingleRows(next, keys, values, spec.blocks.functions);
    } else {
      ObjectInspector ofBatch =
          Utilities.constructVectorizedReduceRowOI(
              (StructObjectInspector) keys.getObjectInspector(),
              (StructObjectInspector) values.getObjectInspector());
      output =
          new Batches(
              next, ofBatch, (VectorizedRowBatchCtx) hives.get(2), spec.blocks, spec.rankColumns);
    }
  }

  @Override
  public ObjectInspector get() {
    return output.inspector();
  }

  /** Takes a record of the shuffle, or null after the last. */
  @Override
  public void accept(@Nullable Object record) {
    try {
      if (record != null) {
        merger.add(inspector.getPrimitiveWritableObject(column.evaluate(record)).copyBytes());
        return;
      }
      merger.finish();
      output.finish();
    } catch (HiveException | IOException e) {
      throw new IllegalStateException("Error in a reducer that merges blocks", e);
    }
    if (merger.bytesSpilled() > 0) {
      LOG.info("hive-topn has spilled {} bytes of blocks", merger.bytesSpilled());
    }
  }

  @Override
  public void close() throws IOException {
    merger.close();
  }

  private void rank(Run row) throws IOException {
    try {
      if (ranks.admits(row)) {
        output.add(row, ranks);
      }
    } catch (HiveException e) {
      throw new IOException(e);
    }
  }
}
