package io.hivetopn.task;

import io.hivetopn.cutoff.CutoffPredicate;
import java.util.function.IntPredicate;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** A batch's columns under a selection of our own, so that there is nothing to restore. */
public final class Survivors {
  public final VectorizedRowBatch batch = new VectorizedRowBatch(0);

  /** Selects the rows of the input that the predicate lets through. */
  public void narrow(VectorizedRowBatch input, CutoffPredicate predicate) {
    showColumnsOf(input);
    batch.size =
        predicate.narrow(
            input.cols, input.selectedInUse ? input.selected : null, input.size, batch.selected);
  }

  public void keep(VectorizedRowBatch input, IntPredicate survives) {
    showColumnsOf(input);
    batch.size = 0;
    for (int i = 0; i < input.size; i++) {
      int row = input.selectedInUse ? input.selected[i] : i;
      batch.selected[batch.size] = row;
      batch.size += survives.test(row) ? 1 : 0;
    }
  }

  public void takeFirst(VectorizedRowBatch input, int rows) {
    showColumnsOf(input);
    for (batch.size = 0; batch.size < rows; batch.size++) {
      batch.selected[batch.size] = input.selectedInUse ? input.selected[batch.size] : batch.size;
    }
    // The aggregates of Hive 3.1 can misread NULLs under a selection, so none is brought in.
    batch.selectedInUse = input.selectedInUse;
  }

  private void showColumnsOf(VectorizedRowBatch input) {
    // Never shorter: after deletes, the input's selection has no room beyond its own rows.
    if (batch.selected.length < input.selected.length) {
      batch.selected = new int[input.selected.length];
    }
    batch.cols = input.cols;
    batch.numCols = input.numCols;
    batch.projectedColumns = input.projectedColumns;
    batch.projectionSize = input.projectionSize;
    batch.setPartitionInfo(input.getDataColumnCount(), input.getPartitionColumnCount());
    batch.selectedInUse = true;
  }
}
