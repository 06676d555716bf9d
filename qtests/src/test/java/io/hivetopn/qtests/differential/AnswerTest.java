package io.hivetopn.qtests.differential;

import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.qtests.differential.Query.Role;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The check accepts exactly the answers that ties allow. A row here is "key place id". */
class AnswerTest {
  private static final String[] CANDIDATES = {"10 1 a", "20 2 b", "20 3 c", "20 4 d", "30 5 e"};
  private static final String[] RIGHT = {"10 1 a", "20 2 b", "20 3 c"};

  @Test
  void acceptsAnyOfTheTiedRowsInAnyOfTheirPlaces() {
    assertThat(fault(true, "10 1 a", "20 2 d", "20 3 b")).isEmpty();
  }

  @Test
  void rejectsAMissingRowAndAFurtherOne() {
    assertThat(fault(false, "10 1 a", "20 2 b")).get().asString().contains("1 missing");
    assertThat(fault(false, "10 1 a", "20 2 b", "20 3 c", "20 4 d"))
        .get()
        .asString()
        .contains("1 extra");
  }

  @Test
  void rejectsAWorseRowAndAWrongPlace() {
    assertThat(fault(false, "10 1 a", "20 2 b", "30 3 e")).isPresent();
    assertThat(fault(false, "10 1 a", "20 2 b", "20 4 d")).isPresent();
  }

  @Test
  void rejectsOneTiedRowInTwoPlaces() {
    assertThat(fault(false, "10 1 a", "20 2 b", "20 3 b")).isPresent();
  }

  @Test
  void rejectsThePayloadOfARowWithOtherKeys() {
    assertThat(fault(false, "10 1 a", "20 2 b", "20 3 e")).isPresent();
  }

  @Test
  void mindsTheOrderOnlyIfTheQueryHasOne() {
    assertThat(fault(false, "20 2 b", "10 1 a", "20 3 c")).isEmpty();
    assertThat(fault(true, "20 2 b", "10 1 a", "20 3 c")).isPresent();
  }

  private static Optional<String> fault(boolean isOrdered, String... rows) {
    List<Query.Output> outputs =
        Arrays.asList(
            new Query.Output("key", Type.INT, Role.KEY),
            new Query.Output("place", Type.INT, Role.PLACE),
            new Query.Output("id", Type.STRING, Role.PAYLOAD));
    Query query = new Query("", "", outputs, isOrdered);
    return answer(query, rows).fault(answer(query, RIGHT), answer(query, CANDIDATES));
  }

  private static Answer answer(Query query, String... rows) {
    return new Answer(
        query, Stream.of(rows).map(row -> Arrays.asList(row.split(" "))).collect(toList()));
  }
}
