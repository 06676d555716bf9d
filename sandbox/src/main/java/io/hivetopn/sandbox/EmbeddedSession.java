package io.hivetopn.sandbox;

import io.hivetopn.client.FailureReason;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.client.StatementException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/**
 * A session on a thread of its own. Hive's thread locals and the class loader of the added jars
 * then never touch the caller or another session.
 */
final class EmbeddedSession implements Session {
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          new BasicThreadFactory.Builder().namingPattern("hive-session").daemon(true).build());
  private final StatementRunner runner;

  EmbeddedSession() {
    runner = call(thread, StatementRunner::new);
  }

  @Override
  public Result run(String sql, Mode mode) {
    if (thread.isShutdown()) {
      throw new IllegalStateException("The session is closed.");
    }
    // Local tasks of two queries would share Hive's static state.
    synchronized (EmbeddedSession.class) {
      return call(thread, () -> runner.run(sql, mode));
    }
  }

  @Override
  public void close() {
    if (thread.isShutdown()) {
      return;
    }
    try {
      call(
          thread,
          () -> {
            runner.close();
            return runner;
          });
    } finally {
      thread.shutdown();
    }
  }

  boolean isClosed() {
    return thread.isShutdown();
  }

  private static <T> T call(ExecutorService thread, Callable<T> work) {
    try {
      return thread.submit(work).get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for Hive.", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof StatementException) {
        StatementException failure = (StatementException) e.getCause();
        // The caller's stack says where the statement came from; Hive's is in the cause.
        failure.fillInStackTrace();
        throw failure;
      }
      throw new IllegalStateException(FailureReason.of(e, ""), e);
    }
  }
}
