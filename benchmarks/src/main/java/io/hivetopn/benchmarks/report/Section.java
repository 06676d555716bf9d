package io.hivetopn.benchmarks.report;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The parts of the report, each named like the group of cases that it shows. */
enum Section {
  MAIN("Headline queries"),
  LIMIT("`LIMIT 100` on harder input"),
  WINDOW("Windows on harder input"),
  TPCDS("TPC-DS"),
  FUNCTION("Functions"),
  GROWTH("Growth"),
  DEDUP("Deduplication, in 13 map tasks"),
  NIGHTLY("Nightly jobs"),
  SKIP("Reading less"),
  FILTER("Joins, aggregations and other windows"),
  CLICKS("Groups by a count or a sum"),
  EVERYDAY("Everyday jobs");

  final String heading;

  Section(String heading) {
    this.heading = heading;
  }

  List<Outcome> select(List<Outcome> outcomes) {
    String prefix = name().toLowerCase(Locale.ROOT) + "/";
    return outcomes.stream()
        .filter(outcome -> outcome.asked().name().startsWith(prefix))
        .flatMap(own -> this == GROWTH ? atEachSize(own, outcomes) : Stream.of(own))
        .toList();
  }

  /** A case on a tenth of the rows, followed by the headline case that it repeats. */
  private static Stream<Outcome> atEachSize(Outcome small, List<Outcome> outcomes) {
    return Stream.concat(
        Stream.of(small),
        MAIN.select(outcomes).stream()
            .filter(full -> full.asked().stock().equals(small.asked().stock())));
  }
}
