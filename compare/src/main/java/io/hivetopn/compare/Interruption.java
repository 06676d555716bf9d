package io.hivetopn.compare;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.hivetopn.client.Console;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Until it is closed, Ctrl-C and SIGTERM cancel the running query before the JVM ends. */
final class Interruption {
  /** The driver sends one request at a time, and may be waiting for a query to compile. */
  private static final long SECONDS_OF_PATIENCE = 60;

  private final Thread hook;

  Interruption(ReadOnlyConnection server, Console console) {
    hook = new Thread(() -> cancel(server, console));
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private static void cancel(ReadOnlyConnection server, Console console) {
    console.note("Cancelling.");
    try {
      CompletableFuture.runAsync(server::abort).get(SECONDS_OF_PATIENCE, SECONDS);
    } catch (ExecutionException | InterruptedException | TimeoutException e) {
      console.note("compare: The server did not confirm. Check that it has ended the query.");
    }
  }

  void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException theJvmIsEnding) {
      // The hook is running, and has caused this call.
    }
  }
}
