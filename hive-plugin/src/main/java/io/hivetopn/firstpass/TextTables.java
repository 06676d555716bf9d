package io.hivetopn.firstpass;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.stage.ScanChain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.serde2.Deserializer;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.TextInputFormat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Which tables of text a first pass can read, and whether the first lines of one say that it will
 * pay.
 */
final class TextTables {
  private static final Logger LOG = LoggerFactory.getLogger(TextTables.class);

  private static final long MIN_FILE_BYTES = 16 << 20;
  private static final int SAMPLE_LINES = 20_000;

  /**
   * Each pass reads whole lines, and a disk gives this many bytes in the time that a row of many
   * groups takes to aggregate.
   */
  private static final int MAX_BYTES_PER_LINE = 128;

  /**
   * Under Zipf's law, it takes some 100,000 groups for a quarter of the sample's keys to be unique.
   */
  private static final int MIN_UNIQUE_KEYS = SAMPLE_LINES / 4;

  /** No key has so many lines by chance among groups that are that many, and equally frequent. */
  private static final int MIN_LINES_OF_WINNER = 16;

  private TextTables() {}

  /**
   * Hive makes the splits of a table with a header or a footer in a way of its own, and LLAP caches
   * only its own format.
   */
  static boolean isPlainText(ScanChain chain) {
    return !chain.work.getLlapMode()
        && chain.partitions().stream().allMatch(TextTables::isPlainText);
  }

  private static boolean isPlainText(PartitionDesc partition) {
    return partition.getInputFileFormatClass() == TextInputFormat.class
        && LazySimpleSerDe.class.getName().equals(partition.getDeserializerClassName())
        && Stream.of("skip.header.line.count", "skip.footer.line.count")
            .noneMatch(partition.getTableDesc().getProperties()::containsKey);
  }

  /** A wrong guess costs only time. */
  static boolean seemsToPay(ScanChain chain, TopGroups top, HiveConf conf) {
    try {
      FileSplit file = chain.fileToSample(MIN_FILE_BYTES, conf).orElse(null);
      if (file == null || new CompressionCodecFactory(conf).getCodec(file.getPath()) != null) {
        return false;
      }
      List<Integer> counts = countKeys(file, chain, top, conf);
      return Collections.frequency(counts, 1) >= MIN_UNIQUE_KEYS
          && counts.stream().filter(lines -> lines >= MIN_LINES_OF_WINNER).count() >= top.k;
    } catch (IOException | SerDeException | RuntimeException e) {
      // If the query needs that file, Hive will say what is wrong with it.
      LOG.info("hive-topn could not read a sample to estimate the groups", e);
      return false;
    }
  }

  /** The sample's lines for each key. Empty if they are too long. */
  private static List<Integer> countKeys(
      FileSplit file, ScanChain chain, TopGroups top, HiveConf conf)
      throws IOException, SerDeException {
    Deserializer parser =
        Getters.newDeserializer(chain.middlePartition().getValue().getTableDesc());
    StructObjectInspector inspector = (StructObjectInspector) parser.getObjectInspector();
    List<String> names = chain.columnsAmong(top.keys).collect(Collectors.toList());
    if (names.size() < top.keys.size()) {
      return Collections.emptyList();
    }
    List<StructField> fields = new ArrayList<>(inspector.getAllStructFieldRefs());
    fields.removeIf(field -> !names.contains(field.getFieldName()));

    Map<List<String>, Integer> counts = new HashMap<>();
    try (LineRecordReader reader = new LineRecordReader(conf, file)) {
      LongWritable offset = new LongWritable();
      Text line = new Text();
      for (int i = 0; i < SAMPLE_LINES && reader.next(offset, line); i++) {
        if (reader.getPos() > (i + 100L) * MAX_BYTES_PER_LINE) {
          return Collections.emptyList();
        }
        Object row = parser.deserialize(line);
        List<String> key = new ArrayList<>();
        fields.forEach(field -> key.add(String.valueOf(inspector.getStructFieldData(row, field))));
        counts.merge(key, 1, Integer::sum);
      }
    }
    return new ArrayList<>(counts.values());
  }
}
