package io.hivetopn.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET a=1;SELECT 2",
        "/* Ann's job;\n -- \"nightly */ SET a=1 /* why */;\n/**/SELECT/* it's */2; /* end */",
        "-- /* it's\nSET a=1; -- a; b\n  # it's; a comment\nSELECT 2;;\n\n",
        "!set force true\nSET a=1;\n !outputformat csv2;\nSELECT 2;\n!quit\nSELECT 3",
        "SET a=1;\n\uFEFFSELECT 2; EXIT; SELECT 3",
        "/*+ no hint here */ SET a=1; -- \u00A0’\nSELECT 2"
      })
  void readsTheSameStatementsWhateverSurroundsThem(String script) {
    assertThat(Script.statements(script)).containsExactly("SET a=1", "SELECT 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT /*+ MAPJOIN(u) */ 1",
        "SELECT '/* ;', \"-- \\\";\", `it's;`, '\\\\', '\u00A0', 'a\n# b'",
        "SELECT a\n!= b,\nsource, exit FROM t",
        "SET input=/logs/*/a/*",
        "dfs -ls /logs/*",
        "SET title=«Ann»"
      })
  void keepsAStatementAsItIs(String sql) {
    assertThat(Script.statements(sql + ";\n" + sql)).containsExactly(sql, sql);
  }

  @Test
  void aBackslashKeepsASemicolon() {
    assertThat(Script.statements("SET a=b\\;c;")).containsExactly("SET a=b;c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {
        "SOURCE other.sql;|Put the file's statements in its place",
        "!run other.sql|Put the file's statements in its place",
        "!connect jdbc:hive2://127.0.0.1 ann sesame|!connect is a command of Beeline's",
        "!sh ls|!sh is a command of Beeline's",
        "SELECT\u00A01|U+00A0, no-break space",
        "SET a=1\u00A0;|U+00A0, no-break space",
        "SELECT ‘a’|left single quotation mark",
        "\u200BSELECT 1|zero width space",
        "SELECT 'a; SELECT 1|the quote ' is never closed",
        "/* a; SELECT 1|the comment /* is never closed"
      })
  void namesTheLineThatItCannotRead(String line, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Script.statements("SELECT 1; /*\n*/\n" + line + "\n"))
        .withMessageStartingWith("Line 3 ")
        .withMessageContaining(message)
        .withMessageNotContaining("sesame");
  }
}
