package io.hivetopn.plan;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a rule proved, or why it proved nothing, in words for the user. */
final class Outcome<T> {
  private final @Nullable T value;
  private final String reason;

  private Outcome(@Nullable T value, String reason) {
    this.value = value;
    this.reason = reason;
  }

  static <T> Outcome<T> of(T value) {
    return new Outcome<>(value, "");
  }

  static <T> Outcome<T> refused(String reason) {
    return new Outcome<>(null, reason);
  }

  boolean isProved() {
    return value != null;
  }

  T get() {
    if (value == null) {
      throw new IllegalStateException(reason);
    }
    return value;
  }

  String reason() {
    return reason;
  }

  <U> Outcome<U> then(Function<T, Outcome<U>> next) {
    return value == null ? refused(reason) : next.apply(value);
  }

  <U> Outcome<U> map(Function<T, U> next) {
    return then(proved -> of(next.apply(proved)));
  }
}
