package io.hivetopn.plan.reason;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a rule proved, or why it proved nothing. */
public final class Outcome<T> {
  private final @Nullable T value;
  private final @Nullable Reason reason;
  private final String text;

  private Outcome(@Nullable T value, @Nullable Reason reason, String text) {
    this.value = value;
    this.reason = reason;
    this.text = text;
  }

  public static <T> Outcome<T> of(T value) {
    return new Outcome<>(value, null, "");
  }

  public static <T> Outcome<T> refused(Reason reason, Object... details) {
    return new Outcome<>(null, reason, reason.text(details));
  }

  public boolean isProved() {
    return value != null;
  }

  public boolean isRefusedFor(Reason asked) {
    return reason == asked;
  }

  public T get() {
    if (value == null) {
      throw new IllegalStateException(text);
    }
    return value;
  }

  /** For the user; empty if it is proved. */
  public String reason() {
    return text;
  }

  /** The same refusal, in answer to another question. */
  public <U> Outcome<U> refusal() {
    return new Outcome<>(null, requireNonNull(reason, "it is proved"), text);
  }

  public <U> Outcome<U> then(Function<T, Outcome<U>> next) {
    return value == null ? refusal() : next.apply(value);
  }

  public <U> Outcome<U> map(Function<T, U> next) {
    return then(proved -> of(next.apply(proved)));
  }
}
