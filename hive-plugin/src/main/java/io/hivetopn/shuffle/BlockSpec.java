package io.hivetopn.shuffle;

import static java.util.Collections.emptyList;

import io.hivetopn.key.KeySpec;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the planner tells both ends of an edge that carries blocks. */
public final class BlockSpec implements Serializable {
  private static final long serialVersionUID = 1L;

  /** As many as the edge has partitions. */
  final int reducers;

  /** All columns of the key, each with its place as its index. */
  final List<KeySpec> keys;

  /** The key starts with so many columns of the group, and then so many in which peers agree. */
  final int groupColumns;

  final int peerColumns;

  /** Null if no row is dropped by its rank. */
  final @Nullable Bound bound;

  /** The window's functions, by what each counts. None unless the merge takes its place. */
  final List<TiePolicy> functions;

  BlockSpec(
      int reducers,
      List<KeySpec> keys,
      int groupColumns,
      int peerColumns,
      @Nullable Bound bound,
      List<TiePolicy> functions) {
    this.reducers = reducers;
    this.keys = new ArrayList<>(keys);
    this.groupColumns = groupColumns;
    this.peerColumns = peerColumns;
    this.bound = bound;
    this.functions = new ArrayList<>(functions);
  }

  /** The window stays, but gets no row beyond the bound. */
  BlockSpec withoutFunctions() {
    return new BlockSpec(reducers, keys, groupColumns, peerColumns, bound, emptyList());
  }
}
