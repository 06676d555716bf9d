package io.hivetopn.exec;

import io.hivetopn.core.Bequest;
import java.lang.ref.SoftReference;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The cutoffs that a task leaves to the next one in its JVM. Not in Hive's cache for a vertex,
 * which in local mode lasts only for one task.
 */
final class Inheritance {
  /** One for the JVM, and soft, because no task knows whether it is the last of its vertex. */
  private static final AtomicReference<@Nullable SoftReference<Inheritance>> LEFT =
      new AtomicReference<>();

  private final String heir;
  private final Bequest bequest;

  private Inheritance(String heir, Bequest bequest) {
    this.heir = heir;
    this.bequest = bequest;
  }

  static void leave(String heir, Bequest bequest) {
    LEFT.set(new SoftReference<>(new Inheritance(heir, bequest)));
  }

  /** Drops what was left to another, so that it does not add to this task's budget. */
  static @Nullable Bequest claim(@Nullable String heir) {
    SoftReference<Inheritance> reference = LEFT.getAndSet(null);
    Inheritance left = reference == null ? null : reference.get();
    return left != null && left.heir.equals(heir) ? left.bequest : null;
  }
}
