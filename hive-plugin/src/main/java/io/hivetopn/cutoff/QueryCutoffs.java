package io.hivetopn.cutoff;

import io.hivetopn.store.CarriedCutoffs;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What the tasks of one operator, in one JVM, carry from each to the next. */
final class QueryCutoffs {
  /** For a limit. */
  final DynamicCutoff cutoff = new DynamicCutoff();

  /** For a window: those of the last task to finish, until one other task takes them. */
  final AtomicReference<@Nullable CarriedCutoffs> idleGroups = new AtomicReference<>();
}
