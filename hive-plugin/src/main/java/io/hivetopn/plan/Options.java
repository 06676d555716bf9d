package io.hivetopn.plan;

/** Internal. The settings that shape a plan. */
public final class Options {
  final double memoryFraction;
  final long memoryMaxBytes;
  final boolean scanEnabled;
  final boolean carryEnabled;

  public Options(
      double memoryFraction, long memoryMaxBytes, boolean scanEnabled, boolean carryEnabled) {
    this.memoryFraction = memoryFraction;
    this.memoryMaxBytes = memoryMaxBytes;
    this.scanEnabled = scanEnabled;
    this.carryEnabled = carryEnabled;
  }

  /** For each of the sinks of one task, so that together they stay within its budget. */
  Options sharedBy(int sinks) {
    return new Options(memoryFraction / sinks, memoryMaxBytes / sinks, scanEnabled, carryEnabled);
  }
}
