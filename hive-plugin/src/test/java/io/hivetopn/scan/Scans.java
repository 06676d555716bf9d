package io.hivetopn.scan;

import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.scan.zone.ZoneKeys;
import io.hivetopn.spec.ScanSpec;
import io.hivetopn.spec.ZoneKey;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.EnumSet;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;

/** What the planner would tell a scan. */
public final class Scans {
  private Scans() {}

  public static ScanSpec limit(List<ZoneKey> order, int k, ScanSpec.Trait trait) {
    return new ScanSpec(
        new CutoffId(UUID.randomUUID(), "RS_1", CutoffId.Scope.TASK),
        new Bound(TiePolicy.ROWS, k),
        order,
        null,
        EnumSet.of(trait));
  }

  public static PartitionDesc partition() {
    TableDesc table = new TableDesc();
    table.setProperties(new Properties());
    PartitionDesc partition = new PartitionDesc();
    partition.setTableDesc(table);
    return partition;
  }

  public static ZoneKeys keys(List<ZoneKey> order) {
    return new ZoneKeys(
        limit(order, 1, ScanSpec.Trait.EVERY_ROW_COUNTS), partition(), new Configuration(false));
  }
}
