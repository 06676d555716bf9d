package io.hivetopn.qtests.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** The heap of another JVM. */
final class Heap {
  private static final Pattern HISTOGRAM_LINE = Pattern.compile("\\d+: +(\\d+) +\\d+ +(\\S+)");

  private Heap() {}

  /** The number of objects of each class name that survive a full collection. */
  static Multiset<String> liveObjects(long pid) throws IOException {
    String jcmd = Paths.get(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process histogram = new ProcessBuilder(jcmd, Long.toString(pid), "GC.class_histogram").start();
    Multiset<String> objects = HashMultiset.create();
    Matcher line = HISTOGRAM_LINE.matcher(IOUtils.toString(histogram.getInputStream(), UTF_8));
    while (line.find()) {
      objects.add(line.group(2), Integer.parseInt(line.group(1)));
    }
    return objects;
  }
}
