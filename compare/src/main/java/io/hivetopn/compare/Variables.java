package io.hivetopn.compare;

import io.hivetopn.client.StatementException;
import java.util.regex.Matcher;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.conf.SystemVariables;
import org.jspecify.annotations.Nullable;

/**
 * Fills in {@code ${variables}} by Hive's rules, with the server's values. That happens here and
 * not on the server, because a variable can hold an {@code INSERT}.
 */
final class Variables extends SystemVariables {
  private final ReadOnlyConnection server;

  Variables(ReadOnlyConnection server) {
    this.server = server;
  }

  String fillIn(String statement) {
    String sql;
    try {
      sql = substitute(null, statement, ConfVars.HIVE_VARIABLE_SUBSTITUTE_DEPTH.defaultIntVal);
    } catch (IllegalStateException tooDeep) {
      throw new NotComparedException("its variables refer to each other without end.");
    }
    // Hive would leave it in a string, and both sides would agree on an empty answer.
    Matcher unknown = varPat.matcher(sql);
    if (unknown.find()) {
      throw new NotComparedException(
          unknown.group() + " has no value. Give it one with --hivevar, --hiveconf or SET.");
    }
    return sql;
  }

  @Override
  protected @Nullable String getSubstitute(@Nullable Configuration unused, String name) {
    // The question would be an assignment.
    if (name.contains("=")) {
      return null;
    }
    boolean hasPrefix =
        StringUtils.startsWithAny(name, HIVEVAR_PREFIX, HIVECONF_PREFIX, SYSTEM_PREFIX, ENV_PREFIX);
    try {
      return server.setting(hasPrefix ? name : HIVEVAR_PREFIX + name).orElse(null);
    } catch (StatementException undefined) {
      return null;
    }
  }
}
