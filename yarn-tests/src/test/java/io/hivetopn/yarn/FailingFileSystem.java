package io.hivetopn.yarn;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.MapredContext;

/**
 * Local files under the scheme {@code failing}. In each vertex, the first task to open one fails.
 */
public final class FailingFileSystem extends RawLocalFileSystem {
  @Override
  public URI getUri() {
    return URI.create("failing:///");
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    MapredContext task = MapredContext.get();
    if (task != null) {
      String marker = "." + task.getJobConf().get("iocontext.input.name");
      if (new File(pathToFile(file).getParent(), marker).createNewFile()) {
        throw new IOException("This attempt fails on purpose.");
      }
    }
    return super.open(file, bufferSize);
  }

  /** Without the owner and the permissions, which Hadoop can look up only under {@code file}. */
  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    return Arrays.stream(super.listStatus(folder))
        .map(
            file -> new FileStatus(file.getLen(), false, 1, file.getBlockSize(), 0, file.getPath()))
        .toArray(FileStatus[]::new);
  }
}
