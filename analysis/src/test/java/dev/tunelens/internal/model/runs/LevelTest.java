package dev.tunelens.internal.model.runs;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LevelTest {
  @ParameterizedTest
  @CsvSource({
    "n,4,4.0",
    "tol,1e-06,0.000001",
    "flag,True,true",
    "spark.executor.memory,5g,5120m",
    "spark.executor.memory,5G,5120",
    "spark.locality.wait,3s,3000ms",
    "spark.network.timeout,2m,120"
  })
  void spellingsOfOneValueAreEqual(String column, String one, String other) {
    assertThat(Level.setting(column, one).key()).isEqualTo(Level.setting(column, other).key());
  }

  @ParameterizedTest
  @CsvSource({"n,4,4.1", "size,5g,5000m", "seed,9007199254740993,9007199254740992", "x,1s,1"})
  void otherValuesStayApart(String column, String one, String other) {
    assertThat(Level.setting(column, one).key()).isNotEqualTo(Level.setting(column, other).key());
  }

  @Property(seed = "1", tries = 2000)
  void paddingDoesNotChangeWhatANumberMeans(
      @ForAll @Chars({'0', '1', '7', '.', '-'}) @StringLength(max = 9) String digits,
      @ForAll boolean small) {
    // Only a number without padding can take the short way.
    String text = (small ? "0.00" : "") + digits;
    assertThat(Level.setting("x", text)).isEqualTo(Level.setting("x", " " + text));
  }
}
