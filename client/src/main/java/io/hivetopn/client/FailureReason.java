package io.hivetopn.client;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Reduces a failure to the line or two that say what went wrong. */
public final class FailureReason {
  /** Tez reports a task's failure as text: ids and stack traces, with the root cause last. */
  private static final Pattern VERTEX = Pattern.compile("Vertex failed, vertexName=([^,]+),");

  private static final Pattern CAUSE =
      Pattern.compile("(?m)(?:^Caused by: |\\], )([\\w.$]+(?:Exception|Error)\\b.*)$");

  private FailureReason() {}

  /**
   * Describes a failure.
   *
   * @param console what Hive printed, which is all that some commands say about a failure
   */
  public static String of(Throwable failure, String console) {
    String message = StringUtils.trimToEmpty(failure.getMessage());
    Matcher vertex = VERTEX.matcher(message);
    if (vertex.find()) {
      String rootCause = message;
      for (Matcher cause = CAUSE.matcher(message); cause.find(); ) {
        rootCause = cause.group(1);
      }
      return "Vertex " + vertex.group(1) + " failed: " + rootCause;
    }
    if (message.isEmpty()) {
      message = StringUtils.defaultIfBlank(console.trim(), failure.toString());
    }
    message = StringUtils.substringBefore(message, "\n\tat ");
    Throwable root = ExceptionUtils.getRootCause(failure);
    if (root == null
        || root == failure
        || message.contains(
            StringUtils.defaultString(root.getMessage(), root.getClass().getSimpleName()))) {
      return message;
    }
    return message + "\nCaused by: " + root;
  }
}
