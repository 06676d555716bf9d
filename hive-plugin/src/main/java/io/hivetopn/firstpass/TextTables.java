package io.hivetopn.firstpass;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.stage.InputGuarantees;
import io.hivetopn.plan.stage.ScanChain;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.serde2.Deserializer;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.util.LineReader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Which tables of text a first pass can read, and whether the first lines of one say that it will
 * pay.
 */
final class TextTables {
  private static final Logger LOG = LoggerFactory.getLogger(TextTables.class);

  private static final int SAMPLE_LINES = 20_000;

  /**
   * Each pass reads whole lines, and a disk gives this many bytes in the time that a row of many
   * groups takes to aggregate.
   */
  private static final int MAX_BYTES_PER_LINE = 128;

  private static final int SAMPLE_BYTES = SAMPLE_LINES * MAX_BYTES_PER_LINE;

  /** Of the sampled file. A smaller task would not make up for the start of a second one. */
  private static final int MIN_LINES = 400_000;

  /** The estimate is low for skewed keys: about this for 100,000 under Zipf's law. */
  private static final int MIN_GROUPS = 50_000;

  /** No key has so many lines by chance among groups that are that many, and equally frequent. */
  private static final int MIN_LINES_OF_WINNER = 16;

  private TextTables() {}

  /**
   * Not on LLAP, which would not cache a format of ours; nor with a header or a footer, for which
   * Hive makes other splits.
   */
  static boolean isPlainText(ScanChain chain) {
    return !chain.work.getLlapMode()
        && chain.partitions().stream().allMatch(TextTables::isPlainText);
  }

  private static boolean isPlainText(PartitionDesc partition) {
    return partition.getInputFileFormatClass() == TextInputFormat.class
        && LazySimpleSerDe.class.getName().equals(partition.getDeserializerClassName())
        && InputGuarantees.SKIPPED_LINES.stream()
            .noneMatch(partition.getTableDesc().getProperties()::containsKey);
  }

  /** A wrong guess costs only time. */
  static boolean seemsToPay(ScanChain chain, TopGroups top, HiveConf conf) {
    List<String> keys = chain.columnsAmong(top.keys).collect(Collectors.toList());
    try {
      FileSplit file = chain.fileToSample(SAMPLE_BYTES, conf).orElse(null);
      if (file == null
          || keys.size() < top.keys.size()
          || new CompressionCodecFactory(conf).getCodec(file.getPath()) != null) {
        return false;
      }
      Collection<Integer> counts = countKeys(firstLines(file, conf), keys, chain);
      return estimateGroups(counts) >= MIN_GROUPS
          && counts.stream().filter(lines -> lines >= MIN_LINES_OF_WINNER).count() >= top.k;
    } catch (IOException | SerDeException | RuntimeException e) {
      // If the query needs that file, Hive will say what is wrong with it.
      LOG.info("hive-topn could not read a sample to estimate the groups", e);
      return false;
    }
  }

  /** None if the file's lines are too long or too few. */
  private static List<Text> firstLines(FileSplit file, HiveConf conf) throws IOException {
    byte[] head = new byte[SAMPLE_BYTES];
    try (FSDataInputStream in = file.getPath().getFileSystem(conf).open(file.getPath())) {
      in.readFully(head);
    }
    List<Text> lines = new ArrayList<>();
    long bytes = 0;
    try (LineReader reader = new LineReader(new ByteArrayInputStream(head))) {
      while (lines.size() < SAMPLE_LINES && bytes < head.length) {
        Text line = new Text();
        bytes += reader.readLine(line);
        lines.add(line);
      }
    }
    return bytes < head.length && file.getLength() * SAMPLE_LINES / bytes >= MIN_LINES
        ? lines
        : Collections.emptyList();
  }

  /** The number of lines of each key. */
  private static Collection<Integer> countKeys(List<Text> lines, List<String> keys, ScanChain chain)
      throws SerDeException {
    Deserializer parser =
        Getters.newDeserializer(chain.middlePartition().getValue().getTableDesc());
    StructObjectInspector inspector = (StructObjectInspector) parser.getObjectInspector();
    List<StructField> fields = new ArrayList<>(inspector.getAllStructFieldRefs());
    fields.removeIf(field -> !keys.contains(field.getFieldName()));
    Map<List<String>, Integer> counts = new HashMap<>();
    for (Text line : lines) {
      Object row = parser.deserialize(line);
      List<String> key = new ArrayList<>();
      fields.forEach(field -> key.add(String.valueOf(inspector.getStructFieldData(row, field))));
      counts.merge(key, 1, Integer::sum);
    }
    return counts.values();
  }

  /** Chao's estimate, from the keys that were seen once and twice. */
  private static double estimateGroups(Collection<Integer> counts) {
    double once = Collections.frequency(counts, 1);
    return counts.size() + once * once / (2 * (Collections.frequency(counts, 2) + 1));
  }
}
