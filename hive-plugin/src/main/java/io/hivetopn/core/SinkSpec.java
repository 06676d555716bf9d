package io.hivetopn.core;

/**
 * What the planner tells a sink. It travels in the plan as a string, because a plan may name no
 * class of ours but the shells.
 *
 * <pre>
 * the sink's key: | partition columns | order columns | columns that do not count |
 * </pre>
 */
public final class SinkSpec {
  private static final String SEPARATOR = " ";

  private final Bound bound;
  private final int partitionColumns;
  private final int orderColumns;
  private final double memoryFraction;
  private final long memoryMaxBytes;
  private final String scanToken;
  private final String carryToken;

  /**
   * The two limits on memory are this sink's own part of the task's.
   *
   * @param scanToken what the table scan that shares this sink's cutoffs calls it; empty for none
   * @param carryToken what the tasks that inherit this sink's cutoffs call it; empty for none
   */
  public SinkSpec(
      Bound bound,
      int partitionColumns,
      int orderColumns,
      double memoryFraction,
      long memoryMaxBytes,
      String scanToken,
      String carryToken) {
    this.bound = bound;
    this.partitionColumns = partitionColumns;
    this.orderColumns = orderColumns;
    this.memoryFraction = memoryFraction;
    this.memoryMaxBytes = memoryMaxBytes;
    this.scanToken = scanToken;
    this.carryToken = carryToken;
  }

  public static SinkSpec decode(String encoded) {
    String[] fields = encoded.split(SEPARATOR, -1);
    return new SinkSpec(
        new Bound(TiePolicy.valueOf(fields[0]), Integer.parseInt(fields[1])),
        Integer.parseInt(fields[2]),
        Integer.parseInt(fields[3]),
        Double.parseDouble(fields[4]),
        Long.parseLong(fields[5]),
        fields[6],
        fields[7]);
  }

  public String encode() {
    return String.join(
        SEPARATOR,
        bound.policy().name(),
        Integer.toString(bound.k()),
        Integer.toString(partitionColumns),
        Integer.toString(orderColumns),
        Double.toString(memoryFraction),
        Long.toString(memoryMaxBytes),
        scanToken,
        carryToken);
  }

  public Bound bound() {
    return bound;
  }

  public int partitionColumns() {
    return partitionColumns;
  }

  public int orderColumns() {
    return orderColumns;
  }

  public long budgetBytes(long taskMemoryBytes) {
    return Math.min(memoryMaxBytes, (long) (memoryFraction * taskMemoryBytes));
  }

  public String scanToken() {
    return scanToken;
  }

  public String carryToken() {
    return carryToken;
  }
}
