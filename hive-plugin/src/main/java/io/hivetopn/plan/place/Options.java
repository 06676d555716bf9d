package io.hivetopn.plan.place;

import io.hivetopn.spec.MemoryShare;

/** Internal. The settings that shape a plan. */
public final class Options {
  public static final String SCAN_ENABLED = "topn.scan.enabled";
  public static final String CARRY_ENABLED = "topn.carry.enabled";

  /** That of all the stores of a task. */
  final MemoryShare memory;

  final boolean scanEnabled;
  final boolean carryEnabled;

  public Options(
      double memoryFraction, long memoryMaxBytes, boolean scanEnabled, boolean carryEnabled) {
    memory = new MemoryShare(memoryFraction, memoryMaxBytes);
    this.scanEnabled = scanEnabled;
    this.carryEnabled = carryEnabled;
  }
}
