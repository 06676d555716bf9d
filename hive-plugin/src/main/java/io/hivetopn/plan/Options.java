package io.hivetopn.plan;

/** The settings that shape a plan. */
public final class Options {
  public static final String SCAN_ENABLED = "topn.scan.enabled";
  public static final String CARRY_ENABLED = "topn.carry.enabled";
  public static final String BLOCKS_ENABLED = "topn.blocks.enabled";
  public static final String VECTORIZE_ENABLED = "topn.vectorize.enabled";
  public static final String LLAP_ENABLED = "topn.llap.enabled";
  public static final String FIRST_PASS = "topn.first.pass";

  /** The values of {@link #FIRST_PASS}. */
  public enum FirstPass {
    /** Where Hive's estimates say that it pays. */
    AUTO,
    TRUE,
    FALSE
  }

  /** Of all the stores of a task. */
  final double memoryFraction;

  final long memoryMaxBytes;

  public final boolean scanEnabled;
  public final boolean carryEnabled;
  public final boolean blocksEnabled;
  public final boolean vectorizeEnabled;

  /** The site's word that its daemons have the jar, which the hook cannot see. */
  final boolean llapEnabled;

  public final FirstPass firstPass;

  public Options(
      double memoryFraction,
      long memoryMaxBytes,
      boolean scanEnabled,
      boolean carryEnabled,
      boolean blocksEnabled,
      boolean vectorizeEnabled,
      boolean llapEnabled,
      FirstPass firstPass) {
    this.memoryFraction = memoryFraction;
    this.memoryMaxBytes = memoryMaxBytes;
    this.scanEnabled = scanEnabled;
    this.carryEnabled = carryEnabled;
    this.blocksEnabled = blocksEnabled;
    this.vectorizeEnabled = vectorizeEnabled;
    this.llapEnabled = llapEnabled;
    this.firstPass = firstPass;
  }
}
