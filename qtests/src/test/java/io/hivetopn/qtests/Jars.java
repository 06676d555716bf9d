package io.hivetopn.qtests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** Small jars, by which a session gets a file onto its class path. */
final class Jars {
  private Jars() {}

  static Path with(Path folder, String entry, String text) throws IOException {
    Path jar = Files.createTempFile(folder, "site", ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry(entry));
      out.write(text.getBytes(UTF_8));
    }
    return jar;
  }
}
