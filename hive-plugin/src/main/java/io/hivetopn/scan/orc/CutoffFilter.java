package io.hivetopn.scan.orc;

import io.hivetopn.cutoff.CutoffPredicate;
import io.hivetopn.cutoff.TaskCutoffs;
import io.hivetopn.scan.SignedZeros;
import io.hivetopn.task.BackOff;
import java.util.List;
import org.apache.orc.OrcFilterContext;
import org.apache.orc.filter.BatchFilter;
import org.apache.orc.impl.OrcFilterContextImpl;

/** Narrows a batch of which the reader has decoded only the key columns. */
final class CutoffFilter implements BatchFilter {
  /** The sink looks at each survivor again, so keeping most rows costs more than it saves. */
  private static final double MAX_KEPT_SHARE = 0.5;

  private static final int TRIAL_ROWS = 1 << 15;

  private final List<String> keyColumns;
  private final TaskCutoffs cutoffs;
  private final CutoffPredicate predicate;
  private final BackOff backOff = new BackOff(MAX_KEPT_SHARE);
  private long rowsKept;

  CutoffFilter(List<String> keyColumns, TaskCutoffs cutoffs, CutoffPredicate predicate) {
    this.keyColumns = keyColumns;
    this.cutoffs = cutoffs;
    this.predicate = predicate;
  }

  @Override
  public String[] getColumnNames() {
    return keyColumns.toArray(new String[0]);
  }

  @Override
  public void accept(OrcFilterContext batch) {
    int size = batch.getSelectedSize();
    if (backOff.passes(size)) {
      return;
    }
    keyColumns.forEach(key -> SignedZeros.restore(batch.findColumnVector(key)));
    // These are the vectors that the sink will get, so its column numbers hold here.
    int kept =
        predicate.narrow(
            ((OrcFilterContextImpl) batch).getCols(),
            batch.isSelectedInUse() ? batch.getSelected() : null,
            size,
            batch.getSelected());
    if (kept < size) {
      batch.setSelectedInUse(true);
      batch.setSelectedSize(kept);
      cutoffs.countSkippedInScan(size - kept);
    }
    rowsKept += kept;
    backOff.countTested(size);
    if (backOff.rowsOnTrial() >= TRIAL_ROWS) {
      backOff.judge(rowsKept);
    }
  }
}
