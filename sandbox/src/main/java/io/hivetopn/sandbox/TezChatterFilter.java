package io.hivetopn.sandbox;

import java.io.PrintStream;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Drops the lines that Tez prints to the console around each DAG and task. No setting stops them.
 */
final class TezChatterFilter extends PrintStream {
  private static final Pattern CHATTER =
      Pattern.compile("[\\d-]+ [\\d:]+ [\\w ]+ (Dag: dag|task attempt: attempt)_[\\d_]+");

  private TezChatterFilter(PrintStream console) {
    super(console, true);
  }

  static void install() {
    if (!(System.out instanceof TezChatterFilter)) {
      System.setOut(new TezChatterFilter(System.out));
    }
    if (!(System.err instanceof TezChatterFilter)) {
      System.setErr(new TezChatterFilter(System.err));
    }
  }

  @Override
  public void println(@Nullable String line) {
    if (line == null || !CHATTER.matcher(line).matches()) {
      super.println(line);
    }
  }
}
