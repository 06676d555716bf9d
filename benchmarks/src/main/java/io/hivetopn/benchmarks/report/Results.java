package io.hivetopn.benchmarks.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.hivetopn.benchmarks.meter.Reads;
import io.hivetopn.benchmarks.query.Case;
import io.hivetopn.benchmarks.query.Contender;
import io.hivetopn.benchmarks.query.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;

/** A folder with one CSV file for each case, which holds the case's latest run. */
public record Results(Path folder) {
  private static final CSVFormat CSV =
      CSVFormat.DEFAULT
          .builder()
          .setRecordSeparator('\n')
          .setHeader(
              "contender",
              "seconds",
              "shuffled_rows",
              "shuffled_bytes",
              "fault",
              "rows",
              "environment",
              "cpu_seconds",
              "aggregated_rows",
              "bytes_read",
              "opens",
              "requests")
          .build();

  public void save(Outcome outcome) throws IOException {
    Path unfinished = Path.of(file(outcome.asked()) + ".unfinished");
    try (CSVPrinter csv = CSV.print(unfinished, UTF_8)) {
      for (Timing timing : outcome.timings()) {
        csv.printRecord(
            timing.contender(),
            timing.seconds(),
            timing.shuffledRows(),
            timing.shuffledBytes(),
            timing.fault(),
            outcome.rows(),
            outcome.environment(),
            timing.cpuSeconds(),
            timing.aggregatedRows(),
            timing.reads().bytes(),
            timing.reads().opens(),
            timing.reads().requests());
      }
    }
    Files.move(unfinished, file(outcome.asked()), ATOMIC_MOVE);
  }

  /** Writes {@code report.md} and {@code chart.png} of all saved cases, and returns the former. */
  public String report(List<Case> cases) throws IOException {
    List<Outcome> outcomes = new ArrayList<>();
    for (Case asked : cases) {
      if (Files.exists(file(asked))) {
        outcomes.add(read(asked));
      }
    }
    if (outcomes.isEmpty()) {
      throw new IOException(
          "No results are saved in " + folder + ". Run a case, or give --results.");
    }
    String report = Report.of(outcomes);
    Files.writeString(folder.resolve("report.md"), report);
    List<Outcome> headline = Section.MAIN.select(outcomes);
    if (!headline.isEmpty()) {
      Chart.write(headline, folder.resolve("chart.png"));
    }
    return report;
  }

  private Outcome read(Case asked) throws IOException {
    try (CSVParser csv =
        CSVParser.parse(file(asked), UTF_8, CSV.builder().setSkipHeaderRecord(true).build())) {
      List<CSVRecord> lines = csv.getRecords();
      return new Outcome(
          asked,
          Long.parseLong(lines.get(0).get("rows")),
          lines.get(0).get("environment"),
          lines.stream().map(Results::timing).toList());
    }
  }

  private static Timing timing(CSVRecord line) {
    return new Timing(
        Contender.valueOf(line.get("contender")),
        Double.parseDouble(line.get("seconds")),
        Double.parseDouble(line.get("cpu_seconds")),
        Long.parseLong(line.get("aggregated_rows")),
        Long.parseLong(line.get("shuffled_rows")),
        Long.parseLong(line.get("shuffled_bytes")),
        new Reads(
            Long.parseLong(line.get("bytes_read")),
            Long.parseLong(line.get("opens")),
            Long.parseLong(line.get("requests"))),
        line.get("fault"));
  }

  private Path file(Case asked) {
    return folder.resolve(asked.name().replace('/', '.') + ".csv");
  }
}
