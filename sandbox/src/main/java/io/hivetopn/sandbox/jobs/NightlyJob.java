package io.hivetopn.sandbox.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.hivetopn.client.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** One job of {@code nightly.sql}. */
public final class NightlyJob {
  private static final Pattern SHARE_OF_ROWS = Pattern.compile("\\{rows/(\\d+)}");

  /** Such as "01-cdc-latest-orc". */
  public final String name;

  public final String sql;

  /** Reads back what it writes. Empty if it is a query. */
  public final String check;

  public final Map<String, String> settings = new HashMap<>();

  private NightlyJob(String text) {
    name = StringUtils.substringBefore(text, "\n").replaceAll("[ _]", "-");
    sql = Sql.split(StringUtils.substringAfter(text, "\n")).get(0);
    check = line(text, "check");
    settings.put("hive.exec.dynamic.partition.mode", "nonstrict");
    settings.put("hive.stats.column.autogather", "false");
    String[] own = line(text, "set").split("=", 2);
    if (own.length == 2) {
      settings.put(own[0], own[1]);
    }
  }

  public static List<NightlyJob> all() {
    return Arrays.stream(parts()).skip(1).map(NightlyJob::new).collect(toList());
  }

  /** The script that makes their tables, of which the large ones have about so many rows. */
  public static String tables(long about) {
    // Each of the three days has whole thousands.
    long rows = about - about % 3000;
    StringBuffer script = new StringBuffer();
    Matcher share = SHARE_OF_ROWS.matcher(parts()[0]);
    while (share.find()) {
      share.appendReplacement(script, Long.toString(rows / Long.parseLong(share.group(1))));
    }
    return share.appendTail(script).toString();
  }

  @Override
  public String toString() {
    return name;
  }

  private static String line(String text, String label) {
    return StringUtils.defaultString(
        StringUtils.substringBetween(text, "-- " + label + ": ", "\n"));
  }

  private static String[] parts() {
    try {
      return IOUtils.toString(NightlyJob.class.getResource("nightly.sql"), UTF_8)
          .split("\n-- job: ");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
