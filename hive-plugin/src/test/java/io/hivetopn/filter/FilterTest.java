package io.hivetopn.filter;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.hivetopn.cutoff.Counting;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.key.BatchKeys;
import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.shell.TopNFilter;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import io.hivetopn.task.Specs;
import io.hivetopn.task.TaskShare;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Both filters, on rows of a group and a key that are one number: 1,000 times the group, plus the
 * key.
 */
class FilterTest {
  private static final int KEYS = 1000;
  private static final int BATCH_ROWS = 16;
  private static final long AMPLE_BYTES = 1 << 24;
  private static final TypeInfo BIGINT = TypeInfoFactory.longTypeInfo;

  private final Map<String, LongWritable> counters = new HashMap<>();

  @Property(seed = "1", tries = 300)
  void theBestRowsOfEachGroupPass(
      @ForAll @Size(max = 300) List<@IntRange(max = 59) Integer> numbers,
      @ForAll TiePolicy policy,
      @ForAll @IntRange(min = 1, max = 6) int k,
      @ForAll @IntRange(max = 20_000) int budget,
      @ForAll boolean inBatches)
      throws IOException, HiveException {
    List<Long> rows = numbers.stream().map(n -> (long) n % 3 * KEYS + n / 3).collect(toList());
    Bound bound = new Bound(policy, k);

    List<Long> passed = filter(rows, bound, budget, inBatches);

    assertThat(best(passed, bound)).isEqualTo(best(rows, bound));
  }

  @ParameterizedTest(name = "in batches: {0}")
  @ValueSource(booleans = {true, false})
  void fewRowsInRandomOrderPass(boolean inBatches) throws IOException, HiveException {
    List<Long> rows = new Random(1).longs(100_000, 0, 10L * KEYS).boxed().collect(toList());

    List<Long> passed = filter(rows, new Bound(TiePolicy.ROWS, 5), AMPLE_BYTES, inBatches);

    // Some 5 ln(10,000 / 5) for each of ten groups.
    assertThat(passed).hasSizeBetween(50, 1000);
    assertThat(counters.get("TOPN_FILTER_ROWS_DROPPED").get())
        .isEqualTo(rows.size() - passed.size());
  }

  @ParameterizedTest(name = "in batches: {0}")
  @ValueSource(booleans = {true, false})
  void itBacksOffWhereEveryRowTiesAndThenTriesAgain(boolean inBatches)
      throws IOException, HiveException {
    List<Long> rows = new ArrayList<>(Collections.nCopies(5000, 7L));
    rows.addAll(Collections.nCopies(400_000, 8L));

    List<Long> passed = filter(rows, new Bound(TiePolicy.DISTINCT_KEYS, 1), AMPLE_BYTES, inBatches);

    // One trial, and a pause of four.
    assertThat(passed).hasSize(5 * 4096);
  }

  /** Sorted, and by counting. */
  private static List<Long> best(List<Long> rows, Bound bound) {
    List<Long> sorted = rows.stream().sorted().collect(toList());
    List<Long> best = new ArrayList<>();
    for (int i = 0; i < sorted.size(); i++) {
      long row = sorted.get(i);
      Stream<Long> before =
          sorted.subList(0, i).stream().filter(other -> other / KEYS == row / KEYS);
      before = bound.policy().keepsTies() ? before.filter(other -> other < row) : before;
      if ((bound.policy() == TiePolicy.DISTINCT_KEYS ? before.distinct() : before).count()
          < bound.k()) {
        best.add(row);
      }
    }
    return best;
  }

  private List<Long> filter(List<Long> rows, Bound bound, long budget, boolean inBatches)
      throws IOException, HiveException {
    Direction ascending = new Direction(false, false);
    BatchKeys keys =
        new BatchKeys(
            singletonList(new KeySpec(BIGINT, 0, ascending)),
            singletonList(new KeySpec(BIGINT, 1, ascending)));
    CutoffId id = new CutoffId(CutoffId.Scope.TASK);
    String spec =
        Specs.write(
            new FilterSpec(
                id,
                bound,
                FilterSpec.Source.OWN_KEYS,
                keys,
                Counting.EVERY_ROW,
                new TaskShare(0.5, budget, true)));
    Operator<FilterDesc> shell =
        new TopNFilter(new CompilationOpContext(), RowFilter.class.getName(), spec, columns());
    shell.setConf(new FilterDesc());
    ObjectInspector number = PrimitiveObjectInspectorFactory.javaLongObjectInspector;
    shell.initialize(
        new Configuration(false),
        new ObjectInspector[] {
          ObjectInspectorFactory.getStandardStructObjectInspector(
              asList("g", "k"), asList(number, number))
        });

    List<Long> passed = new ArrayList<>();
    if (inBatches) {
      try (BatchFilter filter = new BatchFilter(shell, spec, emptyList(), counters)) {
        Lists.partition(rows, BATCH_ROWS)
            .forEach(batch -> passed.addAll(rowsOf(filter.apply(batchOf(batch)))));
      }
    } else {
      try (RowFilter filter = new RowFilter(shell, spec, columns(), counters)) {
        rows.stream()
            .filter(row -> filter.apply(asList(row / KEYS, row % KEYS)) != null)
            .forEach(passed::add);
      }
    }
    return passed;
  }

  private static List<ExprNodeDesc> columns() {
    return asList(
        new ExprNodeColumnDesc(BIGINT, "g", null, false),
        new ExprNodeColumnDesc(BIGINT, "k", null, false));
  }

  private static VectorizedRowBatch batchOf(List<Long> rows) {
    VectorizedRowBatch batch = new VectorizedRowBatch(2, BATCH_ROWS);
    LongColumnVector groups = new LongColumnVector(BATCH_ROWS);
    LongColumnVector keys = new LongColumnVector(BATCH_ROWS);
    batch.cols = new ColumnVector[] {groups, keys};
    for (batch.size = 0; batch.size < rows.size(); batch.size++) {
      groups.vector[batch.size] = rows.get(batch.size) / KEYS;
      keys.vector[batch.size] = rows.get(batch.size) % KEYS;
    }
    return batch;
  }

  private static List<Long> rowsOf(@Nullable VectorizedRowBatch batch) {
    List<Long> rows = new ArrayList<>();
    for (int i = 0; batch != null && i < batch.size; i++) {
      int row = batch.selectedInUse ? batch.selected[i] : i;
      rows.add(
          ((LongColumnVector) batch.cols[0]).vector[row] * KEYS
              + ((LongColumnVector) batch.cols[1]).vector[row]);
    }
    return rows;
  }
}
