package io.hivetopn.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;

/** The folder that holds the tables, their metastore and the log, locked while Hive uses it. */
final class Warehouse implements Closeable {
  /** Separators, wildcards and escapes in Hadoop's paths or in Derby's URL. */
  private static final String SPECIAL = ",;:*?[]{}\\%#";

  private static final String LOCK = "hive.lock";
  private static final String LOCATION = "hive.location";

  private final Path folder;
  private final FileChannel lock;

  private Warehouse(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  static Warehouse open(Path given) throws IOException {
    if (StringUtils.containsAny(given.toAbsolutePath().toString(), SPECIAL)) {
      throw new IOException(
          "Hive cannot keep tables in "
              + given.toAbsolutePath()
              + ". Choose a path with none of "
              + SPECIAL);
    }
    Path folder;
    FileChannel lock;
    try {
      folder = Files.createDirectories(given).toRealPath();
      lock = FileChannel.open(folder.resolve(LOCK), CREATE, WRITE);
    } catch (IOException e) {
      throw new IOException(
          "Cannot keep tables in " + given + ". Name a folder that you can write to. (" + e + ")",
          e);
    }
    try {
      if (lock.tryLock() == null) {
        throw new IOException(
            "Another sandbox is using " + folder + ". Wait for it, or name another folder.");
      }
      checkNotMoved(folder);
    } catch (IOException e) {
      lock.close();
      throw e;
    }
    return new Warehouse(folder, lock);
  }

  /**
   * The metastore holds absolute paths: a moved folder reads as empty, a copy writes the original.
   */
  private static void checkNotMoved(Path folder) throws IOException {
    Path record = folder.resolve(LOCATION);
    if (!Files.exists(record)) {
      Files.write(record, folder.toString().getBytes(UTF_8));
    }
    String original = new String(Files.readAllBytes(record), UTF_8);
    if (!original.equals(folder.toString())) {
      throw new IOException(
          "The tables in "
              + folder
              + " were made in "
              + original
              + ", and Hive looks for them there. Move the folder back, or name a new one.");
    }
  }

  Path tables() {
    return folder.resolve("tables");
  }

  Path metastore() {
    return folder.resolve("metastore");
  }

  Path log() {
    return folder.resolve("hive.log");
  }

  void deleteAllButLog() {
    for (Path path :
        new Path[] {tables(), metastore(), folder.resolve(LOCK), folder.resolve(LOCATION)}) {
      FileUtils.deleteQuietly(path.toFile());
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
