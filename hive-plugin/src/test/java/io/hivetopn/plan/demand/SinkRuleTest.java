package io.hivetopn.plan.demand;

import static java.util.Collections.emptyList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;

class SinkRuleTest {
  private static final int COLUMNS = 300;

  private long comparisons;

  /** As under {@code SELECT DISTINCT * … LIMIT}. */
  @Test
  void theWorkForAWideKeyIsQuadraticAtMost() {
    List<ExprNodeDesc> keys = new ArrayList<>();
    for (int i = 0; i < COLUMNS; i++) {
      keys.add(
          new ExprNodeColumnDesc(TypeInfoFactory.intTypeInfo, "c" + i, null, false) {
            @Override
            public String getColumn() {
              comparisons++;
              return super.getColumn();
            }
          });
    }
    ReduceSinkDesc sink = new ReduceSinkDesc();
    sink.setKeyCols(keys);
    sink.setNumDistributionKeys(COLUMNS);
    String ascending = String.join("", Collections.nCopies(COLUMNS, "+"));
    String nullsLast = ascending.replace('+', 'z');
    sink.setKeySerializeInfo(PlanUtils.getReduceKeyTableDesc(emptyList(), ascending, nullsLast));
    Demand demand =
        Demand.ofSorted(
            new Bound(TiePolicy.DISTINCT_KEYS, 10),
            emptyList(),
            SortKey.listOf(keys, ascending, nullsLast));

    assertThat(SinkRule.locate(sink, demand).get().order).hasSize(COLUMNS);
    assertThat(comparisons).isLessThan(10L * COLUMNS * COLUMNS);
  }
}
