package io.hivetopn.benchmarks.report;

import io.hivetopn.benchmarks.query.Case;
import io.hivetopn.benchmarks.query.Contender;
import io.hivetopn.benchmarks.query.Timing;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * One run of one case. Ratios come from here, so none mixes two runs.
 *
 * @param environment the machine and the settings, in a sentence
 */
public record Outcome(Case asked, long rows, String environment, List<Timing> timings) {
  public List<String> faults() {
    return timings.stream().map(Timing::fault).filter(f -> !f.isEmpty()).distinct().toList();
  }

  List<Timing> of(Contender contender) {
    return timings.stream().filter(timing -> timing.contender() == contender).toList();
  }

  /** Empty if the contender did not run. */
  Optional<DescriptiveStatistics> seconds(Contender contender) {
    double[] seconds = of(contender).stream().mapToDouble(Timing::seconds).toArray();
    return seconds.length == 0 ? Optional.empty() : Optional.of(new DescriptiveStatistics(seconds));
  }

  Optional<Double> median(Contender contender) {
    return seconds(contender).map(seconds -> seconds.getPercentile(50));
  }

  Optional<Double> ratio(Contender over, Contender under) {
    return median(over).flatMap(first -> median(under).map(second -> first / second));
  }

  /** The median; empty if the contender did not run, or is DuckDB. */
  Optional<Double> cpuSeconds(Contender contender) {
    double[] seconds = of(contender).stream().mapToDouble(Timing::cpuSeconds).toArray();
    return Optional.of(new DescriptiveStatistics(seconds).getPercentile(50))
        .filter(median -> median > 0);
  }

  Optional<Double> speedUp() {
    return ratio(Contender.STOCK, Contender.JAR);
  }
}
