package io.hivetopn.shuffle;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import io.hivetopn.plan.demand.Window;
import io.hivetopn.plan.edit.Edit;
import io.hivetopn.plan.edit.Splicing;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.shell.TopNRoot;
import io.hivetopn.task.Specs;
import io.hivetopn.task.TaskShare;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.optimizer.physical.VectorizerReason;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.VectorPTFDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** The edit to a reducer that gets blocks. */
final class BlockRoot {
  private BlockRoot() {}

  /**
   * Puts our root before the reducer's own.
   *
   * @param replaced the window whose functions the root computes, and which goes; or null
   */
  static Edit edit(Vertex vertex, BlockSpec blocks, @Nullable Ranking replaced, TaskShare share) {
    ReduceWork reducer = (ReduceWork) vertex.work;
    Operator<?> first = reducer.getReducer();
    boolean isVectorized = reducer.getVectorMode();
    SelectDesc projection = replaced == null ? null : replaced.projection();
    List<Object> hives =
        new ArrayList<>(asList(reducer.getKeyDesc(), reducer.getTagToValueDesc().get(0)));
    if (isVectorized) {
      hives.add(reducer.getVectorizedRowBatchCtx());
    }
    int[] rankColumns =
        isVectorized && replaced != null ? outputColumns(replaced.window) : new int[0];
    String spec = Specs.write(new BlockReducer.Spec(blocks, share, rankColumns));
    TopNRoot root =
        new TopNRoot(first.getCompilationOpContext(), BlockReducer.class.getName(), spec, hives);
    root.setConf(Splicing.standInProjection());
    root.getConf().setMaxMemoryAvailable(first.getConf().getMaxMemoryAvailable());
    TableDesc noKey = PlanUtils.getReduceKeyTableDesc(emptyList(), "", "");
    TableDesc block =
        PlanUtils.getReduceValueTableDesc(
            singletonList(new FieldSchema(BlockReducer.COLUMN, "binary", "")));

    Runnable change =
        () -> {
          // Tez sorts the blocks by their keys, but Hive need not read those.
          reducer.setKeyDesc(noKey);
          reducer.setTagToValueDesc(new ArrayList<>(singletonList(block)));
          reducer.setVectorMode(false);
          if (isVectorized) {
            reducer.setNotVectorizedReason(
                VectorizerReason.createNodeIssue(
                    "hive-topn reads the blocks, and gives the operators batches"));
          }
          root.getChildOperators().add(reducer.getReducer());
          reducer.getReducer().getParentOperators().add(root);
          reducer.setReducer(root);
          if (replaced != null) {
            Splicing.bypass(vertex, replaced.window.operator);
            if (!isVectorized) {
              projectRanks(requireNonNull(projection), replaced.window);
            }
          }
        };
    return Edit.of(first, change);
  }

  /** Those of its functions come first. */
  private static int[] outputColumns(Window window) {
    return ((VectorPTFDesc) ((VectorizationOperator) window.operator).getVectorDesc())
        .getVectorPTFInfo()
        .getOutputColumnMap();
  }

  /** Gives the rows the columns that the window would have: its functions first. */
  private static void projectRanks(SelectDesc projection, Window window) {
    List<ExprNodeDesc> columns = new ArrayList<>(projection.getColList());
    List<String> names = new ArrayList<>(projection.getOutputColumnNames());
    for (int i = 0; i < window.functions.size(); i++) {
      columns.add(
          i,
          new ExprNodeColumnDesc(
              TypeInfoFactory.intTypeInfo, SingleRows.nameOfRank(i), null, false));
      names.add(i, window.functions.get(i).getAlias());
    }
    projection.setColList(columns);
    projection.setOutputColumnNames(names);
  }
}
