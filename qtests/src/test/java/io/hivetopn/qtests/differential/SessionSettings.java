package io.hivetopn.qtests.differential;

import io.hivetopn.client.Session;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Changes a session's settings with few statements. {@code RESET} costs as much as a query. */
final class SessionSettings {
  private final Session session;
  private final Map<String, String> defaults = new HashMap<>();
  private final Map<String, String> current = new HashMap<>();

  SessionSettings(Session session) {
    this.session = session;
    // Tez's defaults, which a session does not show. An empty value would be an error here.
    defaults.put("tez.grouping.min-size", String.valueOf(50 << 20));
    defaults.put("tez.grouping.max-size", String.valueOf(1 << 30));
  }

  /** Sets these, and returns all others to what they were at first. */
  void switchTo(Map<String, String> settings) {
    settings.keySet().forEach(name -> defaults.computeIfAbsent(name, this::read));
    Map<String, String> changes = new HashMap<>(defaults);
    changes.putAll(settings);
    changes.entrySet().removeAll(current.entrySet());
    Settings.statements(changes).forEach(session::run);
    current.putAll(changes);
  }

  /** Empty if it is undefined, which the jar takes for unset. */
  private String read(String name) {
    return StringUtils.substringAfter(session.run("SET " + name).rows().get(0).get(0), "=");
  }
}
