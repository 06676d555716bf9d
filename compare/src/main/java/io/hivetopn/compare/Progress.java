package io.hivetopn.compare;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.hivetopn.client.Console;
import io.hivetopn.client.Result;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/** Says on standard error what the server is busy with. */
final class Progress {
  private static final long SECONDS_BETWEEN_SIGNS = 30;

  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(
          new BasicThreadFactory.Builder().daemon(true).build());
  private final Console console;
  private String place = "";

  Progress(Console console) {
    this.console = console;
  }

  void reach(int statement, int statements) {
    place = "[" + statement + "/" + statements + "] ";
  }

  void say(String text) {
    console.note(place + text);
  }

  Result during(String side, Supplier<Result> query) {
    String running = place + "Running " + side;
    console.note(running + ".");
    long start = System.nanoTime();
    Future<?> signs =
        clock.scheduleAtFixedRate(
            () ->
                console.note(
                    running
                        + ", "
                        + NANOSECONDS.toSeconds(System.nanoTime() - start)
                        + " s so far."),
            SECONDS_BETWEEN_SIGNS,
            SECONDS_BETWEEN_SIGNS,
            SECONDS);
    try {
      return query.get();
    } finally {
      signs.cancel(false);
    }
  }
}
