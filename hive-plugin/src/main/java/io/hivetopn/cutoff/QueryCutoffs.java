package io.hivetopn.cutoff;

import io.hivetopn.store.CarriedCutoffs;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What the tasks of one operator, in one JVM, carry from each to the next. */
final class QueryCutoffs {
  /** For a limit. */
  final DynamicCutoff cutoff = new DynamicCutoff();

  /** For a window: those of each task that has finished, until one other task takes them. */
  final Queue<CarriedCutoffs> idleGroups = new ConcurrentLinkedQueue<>();
}
