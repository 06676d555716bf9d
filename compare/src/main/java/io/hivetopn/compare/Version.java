package io.hivetopn.compare;

import java.util.Objects;
import picocli.CommandLine.IVersionProvider;

/** The version and the commit, from the jar's manifest: {@code hive-topn 0.2.0+1a2b3c4}. */
final class Version implements IVersionProvider {
  static final String TEXT =
      "hive-topn "
          + Objects.toString(Version.class.getPackage().getImplementationVersion(), "unpackaged");

  @Override
  public String[] getVersion() {
    return new String[] {TEXT};
  }
}
