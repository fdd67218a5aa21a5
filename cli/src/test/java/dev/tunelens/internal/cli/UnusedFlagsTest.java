package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.SharedData;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.AutoComplete;

class UnusedFlagsTest {
  private static final String STATISTICS =
      "--baseline number=0 --require accuracy>=0.97 --confidence 0.5 --seed 7";

  private static Invocation run(String command) {
    String samples = SharedData.checkout().resolve("sample-traces") + "/";
    return Invocation.of(
        Stream.of(command.split(" ")).map(word -> word.replace("@", samples)).toArray());
  }

  @ParameterizedTest
  @CsvSource({
    "describe @optuna/trials.csv," + STATISTICS,
    "runs @optuna/trials.csv," + STATISTICS,
    "summary @optuna/trials.csv," + STATISTICS,
    "impact @spark/MLlib,--baseline spark.default.parallelism=2 --require train_time<=0",
    "compare @ci/main.csv @ci/slower.csv,--require accuracy>=0.98 --seed 7",
    "scaling @generated-scaling/runs.csv,--baseline machines=4 --require runtime_s<=1 --seed 7",
    "stages @spark/recompute,--maximize duration --price-per-core-hour 1 --confidence 0.5",
    "jobs @generated-cluster,--seed 7"
  })
  void aHiddenFlagChangesNothingButANotice(String command, String flags) {
    Invocation plain = run(command + " --strict");
    Invocation flagged = run(command + " --strict " + flags);
    String verb = command.substring(0, command.indexOf(' '));
    assertThat(flagged.code()).as(flagged.err()).isEqualTo(plain.code()).isZero();
    assertThat(flagged.out()).isEqualTo(plain.out());
    String help = run(verb + " --help").out();
    assertThat(Stream.of(flags.split(" ")).filter(word -> word.startsWith("--")))
        .allSatisfy(
            flag -> {
              assertThat(flagged.err()).containsOnlyOnce(flag + " has no effect on " + verb);
              assertThat(help).doesNotContain(flag);
            });
  }

  @ParameterizedTest
  @CsvSource({"queries,--seed=2", "queries,-m", "queries,--require", "describe,--figures"})
  void aFlagThatNoReleaseTookIsRefused(String verb, String flag) {
    Invocation.of(verb, "absent", flag, "x").refuses(2, flag, "does not apply to " + verb);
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
