package io.hivetopn.scan;

import io.hivetopn.cutoff.Counting;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.scan.zone.ZoneKey;
import io.hivetopn.scan.zone.ZoneKeys;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.EnumSet;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;

/** What the planner would tell a scan. */
public final class Scans {
  private Scans() {}

  public static ScanSpec limit(List<ZoneKey> order, int k) {
    return new ScanSpec(
        new CutoffId(CutoffId.Scope.TASK),
        new Bound(TiePolicy.ROWS, k),
        order,
        null,
        Counting.EVERY_ROW,
        EnumSet.of(ScanSpec.Trait.HAS_COUNTERS));
  }

  public static PartitionDesc partition() {
    TableDesc table = new TableDesc();
    table.setProperties(new Properties());
    PartitionDesc partition = new PartitionDesc();
    partition.setTableDesc(table);
    return partition;
  }

  public static ZoneKeys keys(List<ZoneKey> order) {
    return new ZoneKeys(order, new Bound(TiePolicy.ROWS, 1), partition(), new Configuration(false));
  }
}
