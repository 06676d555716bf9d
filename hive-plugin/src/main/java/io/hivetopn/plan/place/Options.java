package io.hivetopn.plan.place;

/** Internal. The settings that shape a plan. */
public final class Options {
  public static final String SCAN_ENABLED = "topn.scan.enabled";
  public static final String CARRY_ENABLED = "topn.carry.enabled";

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
}
