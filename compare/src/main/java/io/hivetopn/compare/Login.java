package io.hivetopn.compare;

import io.hivetopn.client.ScriptText;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where to connect, and as whom. A password or a token comes only from a file, and is in no
 * message.
 */
final class Login {
  /** Without a host, the driver would start a Hive of its own. */
  private static final Pattern URL = Pattern.compile("jdbc:hive2://[^/;?#\\s][^\\n]*");

  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)((?:password|jwt|http\\.header\\.[\\w-]*(?:authorization|cookie|token|key)|http\\.cookie\\.[^=;]*)=)[^;]*");

  private final String url;
  private final Properties properties = new Properties();

  Login(String urlOrFile, @Nullable String user, @Nullable Path passwordFile) throws IOException {
    url = readUrl(urlOrFile);
    if (user != null) {
      properties.setProperty("user", user);
    }
    if (passwordFile != null) {
      properties.setProperty("password", StringUtils.stripEnd(ScriptText.read(passwordFile), "\n"));
    }
  }

  private static String readUrl(String given) throws IOException {
    boolean isFile = given.startsWith("@");
    if (!isFile && SECRET.matcher(given).find()) {
      throw new IllegalArgumentException(
          "The URL has a password or a token, which the process list shows to everyone. Use --password-file,"
              + " or put the URL in a file and give @FILE.");
    }
    String url = isFile ? ScriptText.read(Paths.get(given.substring(1))).trim() : given;
    if (!URL.matcher(url).matches()) {
      throw new IllegalArgumentException(
          "The first argument must be a URL such as jdbc:hive2://host:10000/default, or @FILE for"
              + " a file with one.");
    }
    if (url.contains("initFile=")) {
      throw new IllegalArgumentException(
          "The driver would run the URL's initFile, which could write. Move its statements to the"
              + " script.");
    }
    return url;
  }

  /**
   * Variables and settings travel as Beeline sends them, so that no character of a value is
   * special.
   */
  ReadOnlyConnection connect(Map<String, String> variables, Map<String, String> settings)
      throws IOException {
    settings.forEach((name, value) -> properties.setProperty("hiveconf:" + name, value));
    variables.forEach((name, value) -> properties.setProperty("hivevar:" + name, value));
    try {
      return new ReadOnlyConnection(url, properties);
    } catch (SQLException | IllegalArgumentException e) {
      // The driver's messages quote the URL, whole or in part.
      String said =
          String.valueOf(e.getMessage()).replace(url, StringUtils.substringBefore(url, ";"));
      throw new IOException(
          "Cannot connect. Check the URL, the user, the password and any --hiveconf."
              + hint()
              + " The driver said: "
              + SECRET.matcher(said).replaceAll("$1***"));
    } catch (NoClassDefFoundError e) {
      throw new IOException(
          "This way to connect needs a library that compare lacks ("
              + e.getMessage()
              + "). Give the server's own host and port, and log in by Kerberos, a password or a token.",
          e);
    }
  }

  /** The server's {@code PlainSaslServer} casts each byte to a char, whichever client sent it. */
  private String hint() {
    return StringUtils.isAsciiPrintable(properties.getProperty("password", ""))
            || url.contains("transportMode=http")
        ? ""
        : " The password is not ASCII, which HiveServer2 reads rightly only over transportMode=http.";
  }
}
