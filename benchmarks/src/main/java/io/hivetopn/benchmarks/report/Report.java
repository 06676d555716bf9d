package io.hivetopn.benchmarks.report;

import static io.hivetopn.benchmarks.query.Contender.DUCKDB;
import static io.hivetopn.benchmarks.query.Contender.FLOOR;
import static io.hivetopn.benchmarks.query.Contender.JAR;
import static io.hivetopn.benchmarks.query.Contender.STOCK;

import io.hivetopn.benchmarks.query.Contender;
import io.hivetopn.benchmarks.query.Target;
import io.hivetopn.benchmarks.query.Timing;
import java.text.DecimalFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The outcomes in Markdown. */
final class Report {
  private static final String NOT_RUN = "–";

  private Report() {}

  static String of(List<Outcome> outcomes) {
    StringBuilder report =
        new StringBuilder(
            "Times are in seconds: the median, then the fastest and the slowest run.\n");
    outcomes.stream()
        .map(Outcome::environment)
        .distinct()
        .forEach(environment -> report.append("\n" + environment + "\n"));
    for (Section section : Section.values()) {
      List<Outcome> rows = section.select(outcomes);
      if (!rows.isEmpty()) {
        report.append("\n### " + section.heading + "\n\n" + table().render(rows));
      }
    }
    for (Outcome outcome : outcomes) {
      outcome
          .faults()
          .forEach(f -> report.append("\n**" + outcome.asked().name() + "**: " + f + "\n"));
    }
    return report.toString();
  }

  private static MarkdownTable<Outcome> table() {
    MarkdownTable<Outcome> table =
        new MarkdownTable<Outcome>()
            .column("Query", outcome -> outcome.asked().title())
            .column("Rows", outcome -> "%,d".formatted(outcome.rows()))
            .column("Runs", outcome -> Integer.toString(outcome.of(JAR).size()));
    for (Contender contender : Contender.values()) {
      table.column(contender.title(), outcome -> time(outcome, contender));
    }
    return table
        .column("Stock ÷ jar", outcome -> times(outcome.speedUp()))
        .column("Target (aim)", Report::verdict)
        .column("Jar ÷ floor", outcome -> times(outcome.ratio(JAR, FLOOR)))
        .column("Jar ÷ DuckDB", outcome -> times(outcome.ratio(JAR, DUCKDB)))
        .column("CPU", outcome -> cpu(outcome, STOCK) + " → " + cpu(outcome, JAR))
        .column(
            "MB read", outcome -> change(outcome, t -> "%,.1f".formatted(t.reads().bytes() / 1e6)))
        .column("Files opened", outcome -> change(outcome, t -> "%,d".formatted(t.reads().opens())))
        .column("Requests", outcome -> change(outcome, t -> "%,d".formatted(t.reads().requests())))
        .column(
            "Rows aggregated", outcome -> change(outcome, t -> "%,d".formatted(t.aggregatedRows())))
        .column("Rows shuffled", outcome -> change(outcome, t -> "%,d".formatted(t.shuffledRows())))
        .column(
            "MB shuffled",
            outcome -> change(outcome, t -> "%,.2f".formatted(t.shuffledBytes() / 1e6)));
  }

  private static String time(Outcome outcome, Contender contender) {
    return outcome
        .seconds(contender)
        .map(s -> "%.2f (%.2f–%.2f)".formatted(s.getPercentile(50), s.getMin(), s.getMax()))
        .orElse(NOT_RUN);
  }

  private static String cpu(Outcome outcome, Contender contender) {
    return outcome.cpuSeconds(contender).map("%.2f"::formatted).orElse(NOT_RUN);
  }

  private static String times(Optional<Double> ratio) {
    return ratio.map("%.2f×"::formatted).orElse(NOT_RUN);
  }

  private static String verdict(Outcome outcome) {
    if (!outcome.faults().isEmpty()) {
      return "**wrong answer**";
    }
    Target target = outcome.asked().target();
    if (target == null || outcome.speedUp().isEmpty()) {
      return NOT_RUN;
    }
    double speedUp = outcome.speedUp().orElseThrow();
    String least = judge(speedUp, target.atLeast());
    return target.aim() > target.atLeast()
        ? least + " (" + judge(speedUp, target.aim()) + ")"
        : least;
  }

  private static String judge(double speedUp, double wanted) {
    return new DecimalFormat().format(wanted) + (speedUp >= wanted ? " met" : " missed");
  }

  /** From stock to the jar, in their first runs. */
  private static String change(Outcome outcome, Function<Timing, String> figure) {
    Function<Contender, String> first =
        contender -> outcome.of(contender).stream().findFirst().map(figure).orElse(NOT_RUN);
    return first.apply(STOCK) + " → " + first.apply(JAR);
  }
}
