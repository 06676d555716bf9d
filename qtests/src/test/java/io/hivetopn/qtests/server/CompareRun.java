package io.hivetopn.qtests.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivetopn.compare.Compare;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.apache.commons.lang3.ArrayUtils;

/** One run of {@code bin/compare}, in this JVM. */
final class CompareRun {
  final int exitCode;
  final String report;
  final String notes;

  CompareRun(String url, String script, String... options) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    exitCode =
        Compare.execute(
            new ByteArrayInputStream(script.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            ArrayUtils.addAll(new String[] {url, "-"}, options));
    report = out.toString();
    notes = err.toString();
  }

  @Override
  public String toString() {
    return report + notes;
  }
}
