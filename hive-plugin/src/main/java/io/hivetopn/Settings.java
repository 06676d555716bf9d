package io.hivetopn;

import io.hivetopn.plan.Options;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/** The {@code topn.*} settings of a statement, checked. */
final class Settings {
  private static final String ENABLED = "topn.enabled";
  private static final String MEMORY_FRACTION = "topn.memory.fraction";
  private static final String MEMORY_MAX_SIZE = "topn.memory.max.size";
  private static final String DRY_RUN = "topn.dry.run";
  private static final List<String> NAMES =
      Arrays.asList(
          ENABLED,
          DRY_RUN,
          MEMORY_FRACTION,
          MEMORY_MAX_SIZE,
          Options.SCAN_ENABLED,
          Options.CARRY_ENABLED,
          Options.BLOCKS_ENABLED,
          Options.VECTORIZE_ENABLED,
          Options.LLAP_ENABLED,
          Options.FIRST_PASS);

  /** Hive gives its own heap a tenth too, but of the memory that is free when the sink starts. */
  private static final double DEFAULT_MEMORY_FRACTION = 0.1;

  final boolean enabled;
  final boolean isDryRun;
  final Options options;

  Settings(Configuration conf) throws SemanticException {
    for (Map.Entry<String, String> set : allOf(conf).entrySet()) {
      if (!NAMES.contains(set.getKey()) && !set.getValue().trim().isEmpty()) {
        String problem = "there is no such setting; there are " + String.join(", ", NAMES);
        throw invalid(set.getKey(), set.getValue(), problem);
      }
    }
    enabled = flag(conf, ENABLED, true);
    isDryRun = flag(conf, DRY_RUN, false);
    double memoryFraction =
        read(
            conf,
            MEMORY_FRACTION,
            DEFAULT_MEMORY_FRACTION,
            Double::valueOf,
            fraction -> fraction > 0 && fraction < 1,
            "a number above 0 and below 1");
    long memoryMaxBytes =
        read(
            conf,
            MEMORY_MAX_SIZE,
            Long.MAX_VALUE,
            HiveConf::toSizeBytes,
            bytes -> bytes > 0,
            "a whole size above 0, such as 65536, 512kb or 64mb");
    options =
        new Options(
            memoryFraction,
            memoryMaxBytes,
            flag(conf, Options.SCAN_ENABLED, true),
            flag(conf, Options.CARRY_ENABLED, true),
            flag(conf, Options.BLOCKS_ENABLED, true),
            flag(conf, Options.VECTORIZE_ENABLED, true),
            flag(conf, Options.LLAP_ENABLED, false),
            read(
                conf,
                Options.FIRST_PASS,
                Options.FirstPass.AUTO,
                word -> Options.FirstPass.valueOf(word.toUpperCase(Locale.ROOT)),
                any -> true,
                "auto, true or false"));
  }

  /** Every setting that looks like one of ours, unchecked. */
  static Map<String, String> allOf(Configuration conf) {
    return conf.getValByRegex("(?i)^topn\\.");
  }

  private static boolean flag(Configuration conf, String name, boolean unset)
      throws SemanticException {
    List<String> words = Arrays.asList("true", "false");
    return Boolean.parseBoolean(
        read(
            conf,
            name,
            String.valueOf(unset),
            v -> v.toLowerCase(Locale.ROOT),
            words::contains,
            "true or false"));
  }

  private static <T> T read(
      Configuration conf,
      String name,
      T unset,
      Function<String, T> parser,
      Predicate<T> isAllowed,
      String allowed)
      throws SemanticException {
    String text = conf.getTrimmed(name, "");
    if (text.isEmpty()) {
      return unset;
    }
    T value;
    try {
      value = parser.apply(text);
    } catch (IllegalArgumentException unparsable) {
      throw invalid(name, text, "the value must be " + allowed);
    }
    if (!isAllowed.test(value)) {
      throw invalid(name, text, "the value must be " + allowed);
    }
    return value;
  }

  /** {@code RESET} cannot remove a name that Hive does not know, hence the remedy. */
  private static SemanticException invalid(String name, String value, String problem) {
    return new SemanticException(
        String.format(
            "hive-topn: %s=%s: %s. An empty value counts as unset: SET %s=;",
            name, value, problem, name));
  }
}
