package io.hivetopn.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

class SmallFilesTest {
  private static final int FILES = 1000;
  private static final long SMALL = 100_000;

  private static int lookedInto(long bytes, IntPredicate hasSomethingToSkip) {
    SmallFiles files = new SmallFiles();
    int count = 0;
    for (int file = 0; file < FILES; file++) {
      if (files.looksInto(bytes)) {
        count++;
        if (hasSomethingToSkip.test(file)) {
          files.noteSkip();
        }
      }
    }
    return count;
  }

  @Test
  void smallFilesWithNothingToSkipAreOnlySampled() {
    assertThat(lookedInto(SMALL, file -> false)).isBetween(SmallFiles.TRIAL_FILES, FILES / 10);
  }

  @Test
  void largeFilesAreAllLookedInto() {
    assertThat(lookedInto(100 * SMALL, file -> false)).isEqualTo(FILES);
  }

  @Test
  void smallFilesAreAllLookedIntoWhileThatPays() {
    assertThat(lookedInto(SMALL, file -> file % 2 == 0)).isEqualTo(FILES);
  }

  @Test
  void aChangeIsNoticed() {
    assertThat(lookedInto(SMALL, file -> file >= 50)).isGreaterThan(FILES * 9 / 10);
  }
}
