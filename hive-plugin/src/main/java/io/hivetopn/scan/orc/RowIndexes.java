package io.hivetopn.scan.orc;

import io.hivetopn.scan.Extent;
import io.hivetopn.scan.zone.Zone;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.impl.RecordReaderImpl;

/** Reads the index of the key columns, and no data. */
final class RowIndexes {
  private RowIndexes() {}

  static List<Zone> read(Reader file, OrcZones zones, List<Extent> stripes) throws IOException {
    boolean[] keyColumns = zones.keyColumns();
    boolean[] onlyRoot = new boolean[keyColumns.length];
    onlyRoot[0] = true;
    List<Zone> rowGroups = new ArrayList<>();
    for (Extent stripe : file.getRowIndexStride() > 0 ? stripes : new ArrayList<Extent>()) {
      // Options made without the job's settings have no predicate, and load no plugin.
      Reader.Options noData = new Reader.Options().range(stripe.start, 1).include(onlyRoot);
      try (RecordReader rows = file.rows(noData)) {
        OrcProto.RowIndex[] index =
            ((RecordReaderImpl) rows).readRowIndex(0, keyColumns, keyColumns).getRowGroupIndex();
        rowGroups.addAll(zones.rowGroups(stripe.zone.rows, index));
      }
    }
    return rowGroups;
  }
}
