package io.hivetopn.cutoff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Arrays.asList;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.store.Slice;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;

/** A column is one letter here, and a row has two. */
class CutoffTest {
  private static final List<String> ROWS = asList("aa ab ac ba bb bc ca cb cc".split(" "));

  @Provide
  Arbitrary<Cutoff> cutoffs() {
    return Combinators.combine(
            Arbitraries.strings().withChars("abc").ofMinLength(1).ofMaxLength(2),
            Arbitraries.of(true, false))
        .as(CutoffTest::cutoff);
  }

  @Test
  void aRowTiesIfItStartsWithTheKey() {
    assertThat(survivors(cutoff("b", false))).containsExactly("aa", "ab", "ac");
    assertThat(survivors(cutoff("bb", false))).containsExactly("aa", "ab", "ac", "ba");
    assertThat(survivors(cutoff("bb", true))).containsExactly("aa", "ab", "ac", "ba", "bb");
    assertThat(survivors(cutoff("b", true))).containsExactly("aa", "ab", "ac", "ba", "bb", "bc");
  }

  @Property(seed = "1")
  void aMergeKeepsWhatBothKeep(@ForAll("cutoffs") Cutoff a, @ForAll("cutoffs") Cutoff b) {
    List<String> both = survivors(a);
    both.retainAll(survivors(b));

    assertThat(survivors(a.merge(b))).isEqualTo(both);
    assertThat(a.merge(b)).isEqualTo(b.merge(a));
  }

  @Property(seed = "2")
  void survivesSerialization(@ForAll("cutoffs") Cutoff cutoff) {
    assertThat(SerializationUtils.roundtrip(cutoff)).isEqualTo(cutoff).hasSameHashCodeAs(cutoff);
  }

  static Cutoff cutoff(String key, boolean tiesSurvive) {
    return new Cutoff(slice(key), tiesSurvive);
  }

  private static List<String> survivors(Cutoff cutoff) {
    return ROWS.stream().filter(row -> !cutoff.excludes(slice(row))).collect(toList());
  }

  private static Slice slice(String text) {
    Slice slice = new Slice();
    slice.set(text.getBytes(ISO_8859_1), 0, text.length());
    return slice;
  }
}
