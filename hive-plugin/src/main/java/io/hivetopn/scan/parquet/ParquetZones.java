package io.hivetopn.scan.parquet;

import io.hivetopn.compat.Capability;
import io.hivetopn.scan.Trust;
import io.hivetopn.scan.zone.Range;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKey;
import io.hivetopn.scan.zone.ZoneKeys;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The zones of one Parquet file. */
final class ParquetZones {
  private final List<Type> fields;
  private final ZoneKeys keys;
  private final boolean goesByPlace;
  private final Trust trust;
  final ParquetBounds bounds;

  ParquetZones(FileMetaData file, ZoneKeys keys) {
    this.keys = keys;
    fields = file.getSchema().getFields();
    goesByPlace = keys.mayBeOn("parquet.column.index.access");
    trust = new Trust(String.valueOf(file.getCreatedBy()));
    bounds = new ParquetBounds(keys);
  }

  Zone of(BlockMetaData rowGroup) {
    return keys.of(rowGroup.getRowCount(), key -> range(key, rowGroup));
  }

  /**
   * A page of the paged key. Other columns' pages end at other rows, so of those only one value for
   * the whole row group is of use.
   */
  Zone ofPage(BlockMetaData rowGroup, long rows, ZoneKey paged, Function<ZoneKey, Range> page) {
    return keys.of(
        rows,
        key ->
            key.name.equals(paged.name)
                ? trust.ofIndex(key, page.apply(key))
                : range(key, rowGroup).inPart(rowGroup.getRowCount(), rows));
  }

  /** The first stored key that has several values in the row group, if it has a page index. */
  @Nullable ZoneKey pagedKey(BlockMetaData rowGroup) {
    for (ZoneKey key : keys.stored()) {
      ColumnChunkMetaData chunk = chunkOf(key, rowGroup);
      if (chunk == null || !trust.knowsWriter() || !Capability.PARQUET_READER.isPresent()) {
        return null;
      }
      Statistics<?> values = chunk.getStatistics();
      if (values == null
          || !values.hasNonNullValue()
          || values.getNumNulls() != 0
          || !values.genericGetMin().equals(values.genericGetMax())) {
        return Pages.estimate(chunk) > 1 ? key : null;
      }
    }
    return null;
  }

  long pagesIn(BlockMetaData rowGroup) {
    ZoneKey key = pagedKey(rowGroup);
    ColumnChunkMetaData chunk = key == null ? null : chunkOf(key, rowGroup);
    return chunk == null ? 1 : Pages.estimate(chunk);
  }

  /** Null unless Hive is sure to read the key from one plain column. */
  @Nullable ColumnChunkMetaData chunkOf(ZoneKey key, BlockMetaData rowGroup) {
    List<Type> named = named(key);
    if (named.size() != 1
        || !named.get(0).isPrimitive()
        || named.get(0).isRepetition(Type.Repetition.REPEATED)
        || (goesByPlace && fields.indexOf(named.get(0)) != key.column.index)) {
      return null;
    }
    ColumnPath path = ColumnPath.get(named.get(0).getName());
    return rowGroup.getColumns().stream()
        .filter(chunk -> chunk.getPath().equals(path))
        .findFirst()
        .orElse(null);
  }

  private List<Type> named(ZoneKey key) {
    return fields.stream()
        .filter(field -> field.getName().equalsIgnoreCase(key.name))
        .collect(Collectors.toList());
  }

  private Range range(ZoneKey key, BlockMetaData rowGroup) {
    long rows = rowGroup.getRowCount();
    if (named(key).isEmpty() && (!goesByPlace || key.column.index >= fields.size())) {
      return Range.onlyNulls(rows);
    }
    ColumnChunkMetaData chunk = chunkOf(key, rowGroup);
    Statistics<?> values = chunk == null ? null : chunk.getStatistics();
    if (chunk == null || values == null) {
      return Range.UNKNOWN;
    }
    long nulls = values.isNumNullsSet() ? values.getNumNulls() : Range.UNKNOWN_NULLS;
    if (!values.hasNonNullValue()) {
      return nulls == rows ? trust.ofFooter(key, Range.onlyNulls(rows)) : Range.UNKNOWN;
    }
    return trust.ofFooter(
        key,
        bounds.range(
            key,
            chunk.getPrimitiveType(),
            ByteBuffer.wrap(values.getMinBytes()),
            ByteBuffer.wrap(values.getMaxBytes()),
            nulls,
            rows));
  }
}
