package io.hivetopn.qtests.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import org.apache.commons.io.IOUtils;

/**
 * Stands for a jar that was built from other source: its shells have another hash and other fields,
 * and the logic that they load has another name.
 */
final class OtherBuild {
  private OtherBuild() {}

  static Path of(Path jar, Path folder) throws IOException {
    Path other = folder.resolve("other.jar");
    try (JarFile in = new JarFile(jar.toFile());
        JarOutputStream out = new JarOutputStream(Files.newOutputStream(other))) {
      for (JarEntry entry : Collections.list(in.entries())) {
        String content = IOUtils.toString(in.getInputStream(entry), ISO_8859_1);
        out.putNextEntry(new JarEntry(renamed(entry.getName())));
        out.write(renamed(content).getBytes(ISO_8859_1));
      }
    }
    return other;
  }

  /** Names keep their lengths, so that a class file stays valid. */
  private static String renamed(String text) {
    return text.replaceAll("hbase_\\p{XDigit}{4}", "hbase_zzzz")
        .replace("logicClass", "logicKlass")
        .replace("BatchPruner", "BatchPrunez");
  }
}
