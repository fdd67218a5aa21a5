package dev.tunelens.internal.analyses.compare;

import static dev.tunelens.testing.Trials.noted;
import static dev.tunelens.testing.Trials.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.internal.analyses.compare.CompareSpec.Changes;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Status;
import dev.tunelens.testing.Trials;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareTest {
  private static Trials runs(String codec, double... losses) {
    Trials trials = new Trials();
    DoubleStream.of(losses).forEach(loss -> trials.add(loss, "codec", codec));
    return trials;
  }

  private static Findings compare(Trials before, Trials after, double tolerance) {
    return Compare.of(before.input(), after.input(), List.of(), tolerance);
  }

  @Test
  void aClearGainIsBetterAndTheChangedSettingIsNamed() {
    Findings found = compare(runs("lz4", 99, 100, 101), runs("zstd", 79, 80, 81), Double.NaN);
    assertThat(found.main().row(0).number(Changes.CHANGE)).isCloseTo(-0.2, within(1e-12));
    assertThat(found.main().row(0).text(Changes.VERDICT)).isEqualTo("better");
    assertThat(said(found, "settings-differ")).contains("codec (from lz4 to zstd)");
  }

  @Test
  void valuesOfBothSignsGetStudentsInterval() {
    // scipy.stats.ttest_ind([3, 9, 4, 7, 5], [-1, 0.5, 2, 1.5]).confidence_interval(), over 0.75.
    Row row =
        compare(runs("lz4", -1, 0.5, 2, 1.5), runs("zstd", 3, 9, 4, 7, 5), Double.NaN)
            .main()
            .row(0);
    assertThat(row.number(Changes.CHANGE_LOW)).isCloseTo(1.65213216 / 0.75, within(1e-6));
    assertThat(row.number(Changes.CHANGE_HIGH)).isCloseTo(8.04786784 / 0.75, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({"3, 3", "10, 4", "5, 1"})
  void theIntervalCoversTheTrueRatio(int before, int after) {
    Random random = new Random(1);
    int covered = 0;
    for (int i = 0; i < 1000; i++) {
      double[] a =
          DoubleStream.generate(() -> 100 * Math.exp(0.1 * random.nextGaussian()))
              .limit(before)
              .toArray();
      double[] b =
          DoubleStream.generate(() -> 130 * Math.exp(0.1 * random.nextGaussian()))
              .limit(after)
              .toArray();
      Row row = compare(runs("lz4", a), runs("zstd", b), Double.NaN).main().row(0);
      covered +=
          row.number(Changes.CHANGE_LOW) < 0.3 && 0.3 < row.number(Changes.CHANGE_HIGH) ? 1 : 0;
    }
    assertThat(covered).isBetween(930, 985);
  }

  @Test
  void sweepsArePairedSoThatASmallChangeShowsAmongLargeDifferences() {
    Trials before = new Trials();
    Trials after = new Trials();
    Random random = new Random(2);
    for (int size = 1; size <= 8; size++) {
      before.add(100.0 * size, "size", size);
      after.add(100.0 * size * (1.08 + 0.005 * random.nextGaussian()), "size", size + ".0");
    }
    after.add(5.0, "size", 99);
    Findings found = compare(before, after, Double.NaN);
    assertThat(found.main().row(0).number(Changes.CHANGE)).isCloseTo(0.08, within(0.01));
    assertThat(found.main().row(0).text(Changes.VERDICT)).isEqualTo("worse");
    assertThat(noted(found)).contains("configurations-unmatched");
  }

  @ParameterizedTest
  @CsvSource({
    "99 100 101, 109 110 111, worse, failed",
    "99.9 100 100.1, 102.9 103 103.1, worse, passed",
    "80 100 120, 90 110 130, noise, passed",
    "100, 110, untested, failed",
    "100, 105, untested, passed",
    "0 0, 1 1, worse, failed",
    "100 101, 50 51, better, passed",
    "100 101, NaN NaN, untested, failed"
  })
  void theGateFailsOnMoreThanFivePercentUnlessThatIsNoise(
      String a, String b, String verdict, String gate) {
    Function<String, Trials> side =
        text ->
            runs("lz4", Stream.of(text.split(" ", -1)).mapToDouble(Double::parseDouble).toArray());
    Findings found = compare(side.apply(a), side.apply(b), 0.05);
    assertThat(found.main().row(0).text(Changes.VERDICT)).isEqualTo(verdict);
    assertThat(found.takeaways().get(0).code().name()).isEqualTo("gate-" + gate);
  }

  @Test
  void contextsAreMatchedExceptOneThatTellsTheSidesApart() {
    Function<String, Trials> side =
        version -> {
          Trials trials = new Trials();
          for (String data : List.of("mnist", "only-" + version)) {
            int row = trials.add(1.0);
            trials.builder().set(row, Field.of("dataset", Role.CONTEXT), data);
            trials.builder().set(row, Field.of("version", Role.CONTEXT), version);
          }
          return trials;
        };
    Findings found = compare(side.apply("1"), side.apply("2"), Double.NaN);
    assertThat(found.main().rows())
        .extracting(Row::context)
        .containsExactly(Map.of("dataset", "mnist"));
    assertThat(noted(found)).filteredOn("group-unmatched"::equals).hasSize(2);
  }

  @Test
  void aCandidateThatCrashesMoreIsWarnedOf() {
    Trials after = runs("lz4", 1, 2);
    after.add(Status.FAILED, "codec", "lz4");
    assertThat(noted(compare(runs("lz4", 1, 2), after, Double.NaN)))
        .contains("candidate-fails-more");
  }
}
