package io.hivetopn.scan.orc;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.key.BatchKeys;
import io.hivetopn.spec.ScanSpec;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFilterContext;
import org.apache.orc.filter.BatchFilter;
import org.apache.orc.filter.PluginFilterService;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Another plugin that the planner could not see, because only the task has it. */
public class CutoffFilterServiceTest {
  public static final class SitesPlugin implements PluginFilterService {
    @Override
    public BatchFilter getFilter(String file, Configuration job) {
      return new BatchFilter() {
        @Override
        public String[] getColumnNames() {
          return new String[0];
        }

        @Override
        public void accept(OrcFilterContext batch) {}
      };
    }
  }

  @TempDir Path folder;

  @Test
  void isLeftToFilterAloneIfTheSiteHasSwitchedItOn() throws IOException {
    assertThat(filterBesideIt(/* switchesPluginsOn= */ false)).isNull();
  }

  @Test
  void failsTheQueryIfWeHaveSwitchedItOn() {
    assertThatThrownBy(() -> filterBesideIt(/* switchesPluginsOn= */ true))
        .hasMessageContainingAll(SitesPlugin.class.getName(), "SET topn.scan.enabled=false");
  }

  private @Nullable BatchFilter filterBesideIt(boolean switchesPluginsOn) throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.write(
        services.resolve(PluginFilterService.class.getName()),
        singletonList(SitesPlugin.class.getName()));
    Configuration job = new Configuration(false);
    new ScanSpec(
            new CutoffId(new UUID(0, 0), "RS_1", CutoffId.Scope.TASK),
            new Bound(TiePolicy.ROWS, 1),
            new BatchKeys(emptyList(), emptyList()),
            singletonList("id"),
            ScanSpec.Trust.NONE,
            switchesPluginsOn)
        .toProperties()
        .forEach(job::set);
    Thread task = Thread.currentThread();
    ClassLoader own = task.getContextClassLoader();
    try (URLClassLoader withPlugin = new URLClassLoader(new URL[] {folder.toUri().toURL()}, own)) {
      task.setContextClassLoader(withPlugin);
      return new CutoffFilterService().getFilter("unread.orc", job);
    } finally {
      task.setContextClassLoader(own);
    }
  }
}
