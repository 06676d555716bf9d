package io.hivetopn.compare;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyMap;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivetopn.client.Console;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.tuple.Pair;
import org.junit.jupiter.api.Test;

/** On answers that a sound jar would not give. Each is a number of rows, a slash and a checksum. */
class JudgeTest {
  private final Map<String, String> answers = new HashMap<>();

  @Test
  void aDifferenceWithoutTiesIsNotExcused() {
    untied("5/1", "5/1", "5/1");
    answers.put("STOCK", "5/1");
    answers.put("UNPRUNED", "5/1");
    assertThat(judge("5/1", "5/2")).isEqualTo(Outcome.DIFFERENT);
    answers.put("UNPRUNED", "5/2");
    assertThat(judge("5/1", "5/2")).isEqualTo(Outcome.STOCK_IS_WRONG);
  }

  @Test
  void tiesExcuseOnlyAJarThatAgreesOnceTheyAreBroken() {
    untied("5/3", "5/4", "5/3");
    assertThat(judge("5/1", "5/2")).isEqualTo(Outcome.TIES);
    untied("5/3", "5/4", "5/9");
    answers.put("UNPRUNED ASC", "5/3");
    assertThat(judge("5/1", "5/2")).isEqualTo(Outcome.DIFFERENT);
  }

  @Test
  void tiesExcuseALostRowOnlyIfTheyChangeStocksCountToo() {
    untied("5/3", "5/4", "5/3");
    assertThatThrownBy(() -> judge("5/1", "4/2")).hasMessageContaining("numbers of rows differ");
    untied("5/3", "4/4", "5/3");
    assertThat(judge("5/1", "4/2")).isEqualTo(Outcome.TIES);
  }

  @Test
  void anAnswerThatChangesByItselfIsNotCompared() {
    untied("5/1", "5/1", "5/1");
    answers.put("STOCK", "5/7");
    assertThatThrownBy(() -> judge("5/1", "5/2")).hasMessageContaining("from run to run");
  }

  private void untied(String stockOneWay, String stockOtherWay, String jarOneWay) {
    answers.put("STOCK ASC", stockOneWay);
    answers.put("STOCK DESC", stockOtherWay);
    answers.put("JAR ASC", jarOneWay);
  }

  private Outcome judge(String stock, String jar) {
    Session server =
        new Session() {
          @Override
          public Result run(String sql, Mode mode) {
            String way = sql.contains(" ASC") ? " ASC" : sql.contains(" DESC") ? " DESC" : "";
            return result(answers.get(mode + way));
          }

          @Override
          public void close() {}
        };
    PrintWriter nowhere = new PrintWriter(new StringWriter());
    return new Judge(
            server,
            new Checksum(singletonList(Pair.of("a", "int"))),
            new Views(name -> "CREATE TABLE"),
            new Progress(new Console(nowhere, nowhere)))
        .judge("SELECT a FROM t ORDER BY b LIMIT 5", result(stock), result(jar));
  }

  private static Result result(String answer) {
    return new Result(
        asList("rows", "sum"), singletonList(asList(answer.split("/"))), Duration.ZERO, emptyMap());
  }
}
