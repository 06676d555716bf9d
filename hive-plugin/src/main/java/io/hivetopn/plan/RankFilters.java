package io.hivetopn.plan;

import static io.hivetopn.plan.RankCeilings.NONE;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Follows a window's rows through projections and filters, to find the highest rank they keep. */
final class RankFilters {
  private final RankPredicate predicate;

  private RankFilters(String rankColumn) {
    predicate = new RankPredicate(rankColumn);
  }

  /** Returns {@link RankCeilings#NONE} unless every consumer of the window has a ceiling. */
  static int highestRankKept(Operator<?> window, WindowFunctionDef ranking) {
    Map<String, ExprNodeDesc> columns = new HashMap<>();
    columns.put(ranking.getAlias(), column(ranking.getAlias()));
    return new RankFilters(ranking.getAlias()).afterOutput(window, columns);
  }

  /** The columns are those of the operator's output, in terms of the rank. */
  private int afterOutput(Operator<?> operator, Map<String, ExprNodeDesc> columns) {
    return operator.getChildOperators().stream()
        .mapToInt(child -> afterInput(child, columns))
        .max()
        .orElse(NONE);
  }

  private int afterInput(Operator<?> operator, Map<String, ExprNodeDesc> columns) {
    Object conf = operator.getConf();
    if (conf instanceof FilterDesc && !Expressions.isStateful(((FilterDesc) conf).getPredicate())) {
      ExprNodeDesc condition = onRank(((FilterDesc) conf).getPredicate(), columns);
      return Math.min(predicate.read(condition).whenTrue, afterOutput(operator, columns));
    }
    if (!(conf instanceof SelectDesc) || Projections.isStateful((SelectDesc) conf)) {
      return NONE;
    }
    if (((SelectDesc) conf).isSelStarNoCompute()) {
      return afterOutput(operator, columns);
    }
    Map<String, ExprNodeDesc> outputs = Projections.sources((SelectDesc) conf);
    outputs.replaceAll((name, source) -> onRank(source, columns));
    return afterOutput(operator, outputs);
  }

  /** Any other column becomes a nameless one, so that none can be mistaken for the rank. */
  private static ExprNodeDesc onRank(ExprNodeDesc expression, Map<String, ExprNodeDesc> columns) {
    ExprNodeDesc unknown = column("");
    ExprNodeDesc rewritten =
        Expressions.replaceColumns(expression, c -> columns.getOrDefault(c.getColumn(), unknown));
    return rewritten == null ? unknown : rewritten;
  }

  private static ExprNodeDesc column(String name) {
    return new ExprNodeColumnDesc(TypeInfoFactory.intTypeInfo, name, null, false);
  }
}
