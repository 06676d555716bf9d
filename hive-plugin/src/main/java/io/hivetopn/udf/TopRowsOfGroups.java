package io.hivetopn.udf;

import static java.util.Arrays.asList;
import static java.util.Objects.requireNonNull;

import io.hivetopn.compat.Preloading;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.IntWritable;
import org.jspecify.annotations.Nullable;

/**
 * Computes {@link EachTopK}, which loads it by name. The names of the columns, the dense ranks and
 * the choice among tied rows are Hivemall's, so that a query gives the same rows after the switch.
 */
@SuppressWarnings("NullAway.Init") // Hive calls initialize first.
final class TopRowsOfGroups extends GenericUDTF {
  static {
    Preloading.ensure();
  }

  private static final int K = 0;
  private static final int GROUP = 1;
  private static final int SCORE = 2;
  private static final int FIRST_COLUMN = 3;

  private static final String USAGE = "each_top_k(k, group, score, col...)";
  private static final String K_RANGE = "from -" + Integer.MAX_VALUE + " to " + Integer.MAX_VALUE;

  private ObjectInspector[] types;
  private PrimitiveObjectInspector kType;
  private ObjectInspector copiedScoreType;
  private Ranking greatest;
  private Ranking least;
  private Groups groups;

  /** Those of the current group; absent if its k is 0. */
  private @Nullable BestRows best;

  @Override
  @SuppressWarnings("deprecation") // As in the shell.
  public StructObjectInspector initialize(ObjectInspector[] types) throws UDFArgumentException {
    Arguments arguments = new Arguments(USAGE, types, FIRST_COLUMN + 1, Integer.MAX_VALUE);
    this.types = types;
    kType = arguments.integer(K, "k");
    if (kType instanceof ConstantObjectInspector) {
      Object k = ((ConstantObjectInspector) kType).getWritableConstantValue();
      if (readK(k) == 0) {
        throw arguments.wrong(K, "a constant k must not be 0.");
      }
    }
    ObjectInspector scoreType = arguments.sortable(SCORE, "score");
    copiedScoreType = Copies.inspector(scoreType);
    greatest = new Ranking(scoreType, Ranking.Best.GREATEST, Ranking.Tie.NEW_ROW_ENTERS);
    least = new Ranking(scoreType, Ranking.Best.LEAST, Ranking.Tie.NEW_ROW_ENTERS);
    groups = new Groups(types[GROUP]);

    List<String> names = new ArrayList<>(asList("rank", "key"));
    List<ObjectInspector> columns =
        new ArrayList<>(
            asList(PrimitiveObjectInspectorFactory.writableIntObjectInspector, copiedScoreType));
    for (int i = FIRST_COLUMN; i < types.length; i++) {
      names.add("c" + (i - FIRST_COLUMN + 1));
      columns.add(Copies.inspector(types[i]));
    }
    return ObjectInspectorFactory.getStandardStructObjectInspector(names, columns);
  }

  @Override
  public void process(Object[] row) throws HiveException {
    if (groups.startsNew(row[GROUP])) {
      sendGroup();
      int k = readK(row[K]);
      best = k == 0 ? null : new BestRows(k > 0 ? greatest : least, Math.abs(k));
    }
    if (best != null && best.admits(row[SCORE])) {
      // The row as it will be sent, with room for the rank and the score.
      @Nullable Object[] output = new Object[row.length - 1];
      for (int i = FIRST_COLUMN; i < row.length; i++) {
        output[i - 1] = Copies.of(row[i], types[i]);
      }
      best.add(row[SCORE], output);
    }
  }

  @Override
  public void close() throws HiveException {
    sendGroup();
  }

  private int readK(@Nullable Object value) throws UDFArgumentException {
    long k = value == null ? Long.MAX_VALUE : PrimitiveObjectInspectorUtils.getLong(value, kType);
    if (k < -Integer.MAX_VALUE || k > Integer.MAX_VALUE) {
      throw new UDFArgumentException(
          USAGE
              + ": k must be a constant or a column "
              + K_RANGE
              + ", but is "
              + Objects.toString(value, "NULL")
              + ".");
    }
    return (int) k;
  }

  private void sendGroup() throws HiveException {
    if (best == null) {
      return;
    }
    List<BestRows.Row> rows = best.bestFirst();
    best = null;
    IntWritable rank = new IntWritable();
    Object previous = null;
    for (BestRows.Row row : rows) {
      // Equal as for dense_rank: 0.0 and -0.0 are sorted apart, but share a rank.
      if (ObjectInspectorUtils.compare(row.key, copiedScoreType, previous, copiedScoreType) != 0) {
        rank = new IntWritable(rank.get() + 1);
      }
      previous = row.key;
      Object[] output = (Object[]) requireNonNull(row.value);
      output[0] = rank;
      output[1] = row.key;
      forward(output);
    }
  }
}
