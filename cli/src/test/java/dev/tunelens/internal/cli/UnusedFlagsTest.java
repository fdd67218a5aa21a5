package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.AutoComplete;

class UnusedFlagsTest {

  @ParameterizedTest
  @CsvSource({
    "queries,--seed=2",
    "queries,-m",
    "describe,--figures",
    "runs,--confidence",
    "impact,--baseline",
    "compare,--require",
    "scaling,--seed",
    "stages,--maximize",
    "jobs,--seed"
  })
  void aFlagThatWouldDoNothingIsRefused(String verb, String flag) {
    Invocation.of(verb, "absent", "absent", flag, "x")
        .refuses(2, flag, "does not apply to " + verb);
    assertThat(Invocation.of(verb, "--help").out()).doesNotContain(" " + flag + "=");
  }

  @Test
  void completionOffersAFlagOnlyWhereItApplies() {
    assertThat(
            Stream.of(
                AutoComplete.bash("tunelens", Main.whole()).split("function _picocli_tunelens_")))
        .filteredOn(function -> function.contains("--require"))
        .map(function -> function.substring(0, function.indexOf('(')))
        .containsExactlyInAnyOrder(
            "report", "shell", "strategies", "recommend", "search", "suggest");
  }
}
