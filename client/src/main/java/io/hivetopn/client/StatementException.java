package io.hivetopn.client;

/** A statement that Hive rejected, or that failed while it ran. */
public final class StatementException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String statement;
  private final String reason;

  public StatementException(String statement, String reason, Throwable cause) {
    super(reason + "\nin: " + statement, cause);
    this.statement = statement;
    this.reason = reason;
  }

  public String statement() {
    return statement;
  }

  /** Hive's message and its root cause, without stack traces. */
  public String reason() {
    return reason;
  }
}
