package io.hivetopn.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTextTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsWhatWindowsSaves(String charset) throws IOException {
    byte[] saved = "\uFEFF-- é\r\nSELECT\r1".getBytes(charset);
    assertThat(ScriptText.read(new ByteArrayInputStream(saved), "a")).isEqualTo("-- é\nSELECT\n1");
  }
}
