package io.hivetopn.compare;

/** Why a statement cannot be compared, in words for the user. The script goes on. */
final class NotComparedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NotComparedException(String reason) {
    super(reason);
  }
}
