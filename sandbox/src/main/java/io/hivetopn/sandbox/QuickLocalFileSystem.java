package io.hivetopn.sandbox;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Hadoop's local file system, without a child process for each file, and in a stable order. */
public class QuickLocalFileSystem extends LocalFileSystem {
  public QuickLocalFileSystem() {
    super(new Raw());
  }

  /** The same without checksums. */
  public static class Raw extends RawLocalFileSystem {
    /** Without its native library, Hadoop would run {@code chmod}. */
    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      Files.setPosixFilePermissions(
          pathToFile(path).toPath(),
          PosixFilePermissions.fromString(
              permission.getUserAction().SYMBOL
                  + permission.getGroupAction().SYMBOL
                  + permission.getOtherAction().SYMBOL));
    }

    /** And here {@code ls}, for each file of a table that Hive lists. */
    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      FileStatus plain = super.getFileStatus(path);
      PosixFileAttributes posix;
      try {
        posix = Files.readAttributes(pathToFile(path).toPath(), PosixFileAttributes.class);
      } catch (NoSuchFileException justDeleted) {
        throw new FileNotFoundException(path.toString());
      }
      return new FileStatus(
          plain.getLen(),
          plain.isDirectory(),
          plain.getReplication(),
          plain.getBlockSize(),
          plain.getModificationTime(),
          plain.getAccessTime(),
          FsPermission.valueOf("-" + PosixFilePermissions.toString(posix.permissions())),
          posix.owner().getName(),
          posix.group().getName(),
          plain.getPath());
    }

    /** By name, as on HDFS, so that a task reads its rows in the same order on every machine. */
    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
      FileStatus[] files = super.listStatus(path);
      Arrays.sort(files);
      return files;
    }
  }
}
