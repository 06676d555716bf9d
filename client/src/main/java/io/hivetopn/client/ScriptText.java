package io.hivetopn.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Reads a script as UTF-8, or as the UTF-16 that its byte order mark names. A wrong byte is an
 * error, since it would change a string unseen.
 */
public final class ScriptText {
  private ScriptText() {}

  public static String read(Path file) throws IOException {
    if (Files.isDirectory(file) || !Files.isReadable(file)) {
      throw new IOException(
          "Cannot read the file " + file + ". Check its path and its permissions.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString());
    }
  }

  public static String read(InputStream in, String name) throws IOException {
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(
                new ByteOrderMark[] {
                  ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE
                })
            .get();
    Charset charset = Charset.forName(Objects.toString(bytes.getBOMCharsetName(), UTF_8.name()));
    Reader reader = new InputStreamReader(bytes, charset.newDecoder());
    try {
      return IOUtils.toString(reader).replaceAll("\r\n?", "\n");
    } catch (CharacterCodingException e) {
      throw new IOException(name + " is not UTF-8 text. Save it as UTF-8.", e);
    }
  }
}
