package io.hivetopn.qtests;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * Runs the jar's own check against the Hive on the class path, without starting it. The jar skips
 * that check on the versions on which {@code bin/test-on} runs this.
 */
public final class LinkCheck {
  private LinkCheck() {}

  public static void main(String[] args) throws Exception {
    URL jar = new File(System.getProperty("hivetopn.jar")).toURI().toURL();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar})) {
      Object obstacle =
          loader
              .loadClass("io.hivetopn.compat.HiveFit")
              .getMethod("obstacle", String.class)
              .invoke(null, "4.0.untested");
      if (obstacle != null) {
        throw new AssertionError("The jar does not link: " + obstacle);
      }
    }
  }
}
