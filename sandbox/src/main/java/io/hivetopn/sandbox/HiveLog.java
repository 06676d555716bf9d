package io.hivetopn.sandbox;

import java.nio.file.Path;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilder;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;
import org.apache.logging.log4j.core.config.builder.impl.BuiltConfiguration;

/** Sends the logs of Hive, Tez and the jar to a file. */
final class HiveLog {
  /** At INFO, Hive and Tez write about a thousand lines for each query. */
  static final Level LEVEL = Level.valueOf(System.getProperty("hivetopn.log.level", "WARN"));

  private HiveLog() {}

  static void writeTo(Path file) {
    ConfigurationBuilder<BuiltConfiguration> log =
        ConfigurationBuilderFactory.newConfigurationBuilder();
    log.add(
        log.newAppender("file", "File")
            .addAttribute("fileName", file.toString())
            .add(
                log.newLayout("PatternLayout")
                    .addAttribute("pattern", "%d %-5p [%t] %c{2}: %m%n")));
    log.add(log.newRootLogger(LEVEL).add(log.newAppenderRef("file")));
    log.add(
        log.newLogger("io.hivetopn", LEVEL.isLessSpecificThan(Level.INFO) ? LEVEL : Level.INFO));
    Configurator.reconfigure(log.build());
  }
}
