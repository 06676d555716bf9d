package io.hivetopn.key;

import static java.util.stream.Collectors.toList;

import io.hivetopn.store.TiePolicy;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkInfo;

/** The columns of a batch that name a row's group, and those that order the rows of a group. */
public final class BatchKeys implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Empty for a limit, and for a window without {@code PARTITION BY}. */
  public final List<KeySpec> group;

  public final List<KeySpec> order;

  public BatchKeys(List<KeySpec> group, List<KeySpec> order) {
    this.group = new ArrayList<>(group);
    this.order = new ArrayList<>(order);
  }

  /** The first keys of a native vector sink. */
  public static BatchKeys of(
      ReduceSinkDesc sink, VectorReduceSinkInfo columns, int groupColumns, int orderColumns) {
    IntFunction<KeySpec> spec =
        key ->
            new KeySpec(
                columns.getReduceSinkKeyTypeInfos()[key],
                columns.getReduceSinkKeyColumnMap()[key],
                Direction.of(sink, key));
    return new BatchKeys(
        KeyLayout.varyingKeys(sink, groupColumns).mapToObj(spec).collect(toList()),
        IntStream.range(groupColumns, groupColumns + orderColumns)
            .mapToObj(spec)
            .collect(toList()));
  }

  /** The group, and then the order. */
  public List<KeySpec> all() {
    return Stream.concat(group.stream(), order.stream()).collect(toList());
  }

  /** Whether a row can have a key that is ambiguous, in the sense of {@link KeyLayout}. */
  public boolean canBeAmbiguous(TiePolicy policy) {
    return SerializedField.anyCanBeAmbiguous(
        SerializedField.of(policy.keepsTies() ? all() : group));
  }
}
