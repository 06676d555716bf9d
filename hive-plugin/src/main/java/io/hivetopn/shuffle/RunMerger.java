package io.hivetopn.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Puts the rows of many sorted runs in order, given their blocks in the order of their first keys.
 *
 * <p>Say the blocks (1, 5), (2, 9) and (6, 7) arrive. When the third does, no later one can hold a
 * key below 6, so 1, 2 and 5 go out. A run's block is thus used up when its next arrives, and the
 * merger holds one block for each run, whatever the keys are. Past its budget, it merges those that
 * it holds into one run in a file.
 */
final class RunMerger implements Closeable {
  /** A run's object, its array's header and its place in the heap. */
  private static final int RUN_BYTES = 80;

  /** A spilled run holds a block too, so fewer would free next to nothing. */
  private static final int MIN_RUNS_TO_SPILL = 16;

  /** Takes a run's current row. The row's bytes never change, but the run moves on. */
  interface Receiver {
    void receive(Run row) throws IOException;
  }

  private final long budget;
  private final Receiver receiver;
  private final PriorityQueue<Run> runs = new PriorityQueue<>();
  private @Nullable SpillFile file;

  /** Of the runs that are not spilled. */
  private long bytesHeld;

  private int runsHeld;

  RunMerger(long budget, Receiver receiver) {
    this.budget = budget;
    this.receiver = receiver;
  }

  /** Takes a block for its own. */
  void add(byte[] block) throws IOException {
    Run arrived = new Run();
    arrived.enter(block);
    drain(runs, arrived, receiver);
    runs.add(arrived);
    runsHeld++;
    bytesHeld += block.length + RUN_BYTES;
    if (bytesHeld > budget && runsHeld >= MIN_RUNS_TO_SPILL) {
      spill();
    }
  }

  /** There are no more blocks. */
  void finish() throws IOException {
    drain(runs, null, receiver);
  }

  long bytesHeld() {
    return bytesHeld;
  }

  long bytesSpilled() {
    return file == null ? 0 : file.length();
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  /** Gives out the rows up to the last's key, or all. */
  private void drain(PriorityQueue<Run> heap, @Nullable Run last, Receiver to) throws IOException {
    while (!heap.isEmpty() && (last == null || heap.element().compareTo(last) <= 0)) {
      Run least = heap.remove();
      to.receive(least);
      if (least.advance()) {
        heap.add(least);
      } else if (!SpillFile.holds(least)) {
        runsHeld--;
        bytesHeld -= least.bytes.length + RUN_BYTES;
      }
    }
  }

  private void spill() throws IOException {
    PriorityQueue<Run> held = new PriorityQueue<>();
    runs.stream().filter(run -> !SpillFile.holds(run)).forEach(held::add);
    runs.removeIf(run -> !SpillFile.holds(run));
    if (file == null) {
      file = SpillFile.create();
    }
    long start = file.length();
    BlockBuilder blocks = new BlockBuilder(file::append);
    drain(held, null, blocks::add);
    blocks.finish();
    runs.add(file.runFrom(start));
  }
}
