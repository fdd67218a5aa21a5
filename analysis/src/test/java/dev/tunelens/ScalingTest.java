package dev.tunelens;

import static dev.tunelens.testing.Rows.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScalingTest {
  @TempDir Path root;

  private Study study(String text) throws IOException {
    return Study.read(Files.writeString(root.resolve("runs.csv"), text));
  }

  private Study law(DoubleUnaryOperator seconds, int... machines) throws IOException {
    return study(
        IntStream.of(machines)
            .mapToObj(m -> m + "," + seconds.applyAsDouble(m))
            .collect(Collectors.joining("\n", "machines,runtime_s\n", "\n")));
  }

  private static Map<String, String> first(Result result, String table) {
    return Rows.of(result.only(table)).get(0);
  }

  @Test
  void ernestGivesWhatItsAuthorsPublish() {
    Result result =
        Study.read(SharedData.path("scaling/ernest-rcv1.csv"))
            .sizing()
            .size("Input Fraction")
            .atSize(1)
            .model("ernest")
            .predict(4, 28)
            .scaling();
    assertThat(
            Rows.of(result.only("coefficients")).stream()
                .mapToDouble(row -> number(row, "coefficient"))
                .toArray())
        .containsExactly(new double[] {1.90012687, 162.19821226, 1.58832362, 0}, within(1e-6));
    assertThat(Rows.of(result).stream().mapToDouble(row -> number(row, "predicted")).toArray())
        .containsExactly(new double[] {44.651564, 12.985539}, within(1e-6));
    assertThat(Rows.codes(result.notes())).contains("prediction-far");
  }

  /** Ernest's errors are those of SciPy's NNLS on the same medians. */
  @ParameterizedTest
  @CsvSource({"kmeans, 0.10, 0.179, 30", "grep, 0.03, 0.049, 27"})
  void predictsTwelveMachinesFromTwoToTen(String job, double most, double ernest, int groups) {
    Study all = Study.read(SharedData.path("scaling/c3o-" + job + ".tsv")).metric("gross_runtime");
    String[] by =
        (job.equals("grep")
                ? "machine_type,data_size_MB,line_length,lines,p_occurrence"
                : "machine_type,data_size_MB,features,observations,k")
            .split(",", -1);
    Function<Map<String, String>, List<String>> key = row -> Stream.of(by).map(row::get).toList();
    Map<List<String>, Double> truth =
        Rows.of(all.where("instance_count", 12).by(by).summary("gross_runtime")).stream()
            .collect(Collectors.toMap(key, row -> number(row, "median")));
    Sizing input =
        all.where("instance_count", 2, 4, 6, 8, 10)
            .ignore("slots", "memory")
            .by(by)
            .sizing()
            .over("instance_count")
            .predict(12);
    ToDoubleFunction<List<Map<String, String>>> error =
        rows ->
            Descriptive.median(
                rows.stream()
                    .mapToDouble(
                        row -> Math.abs(number(row, "predicted") / truth.get(key.apply(row)) - 1))
                    .toArray());
    List<Map<String, String>> auto = Rows.of(input.scaling());
    assertThat(auto.size()).isGreaterThanOrEqualTo(groups);
    assertThat(error.applyAsDouble(auto)).isLessThanOrEqualTo(most);
    // The reference leaves out the one k-means job that was not run on two machines.
    List<Map<String, String>> published =
        Rows.of(input.model("ernest").scaling()).stream()
            .filter(row -> !(job.equals("kmeans") && row.get("machine_type").startsWith("m4")))
            .toList();
    assertThat(error.applyAsDouble(published)).isCloseTo(ernest, within(0.001));
    assertThat(
            auto.stream()
                .filter(
                    row ->
                        truth.get(key.apply(row)) >= number(row, "predicted_low")
                            && truth.get(key.apply(row)) <= number(row, "predicted_high"))
                .count())
        .isGreaterThanOrEqualTo((long) (0.85 * auto.size()));
  }

  @Test
  void followsLawsOfSeveralShapes() throws IOException {
    List<DoubleUnaryOperator> laws =
        List.of(
            m -> 10 + 300 / m,
            m -> 300 * Math.pow(m, -0.6),
            m -> 5 + 300 / m + 2 * m,
            m -> (10 + 300 / m) * (m < 5 ? 5 : 1));
    for (DoubleUnaryOperator law : laws) {
      for (Map<String, String> row :
          Rows.of(law(law, 2, 4, 6, 8, 10, 12).sizing().predict(7, 16).scaling())) {
        double truth = law.applyAsDouble(number(row, "scale"));
        assertThat(number(row, "predicted")).isCloseTo(truth, withinPercentage(3));
        assertThat(truth).isBetween(number(row, "predicted_low"), number(row, "predicted_high"));
      }
    }
  }

  @Test
  void aDeadlineThatIsOnlyPredictedIsCountedApart(@TempDir Path own) throws IOException {
    // On 8 machines, the most measured, a takes 35 s and b 65 s. On 10, b would take 53 s.
    StringBuilder text = new StringBuilder("workload,machines,time\n");
    for (int m : new int[] {1, 2, 3, 4, 6, 8}) {
      for (int copy = 0; copy < 4; copy++) {
        text.append("a%s,%s,%s\n".formatted(copy, m, 5 + 240 / m));
        text.append("b%s,%s,%s\n".formatted(copy, m, 5 + 480 / m));
      }
    }
    Study study = Study.read(Files.writeString(own.resolve("runs.csv"), text));
    assertThat(study.sizing().deadline("1m").scaling().takeaways())
        .extracting(Takeaway::text)
        .anyMatch(one -> one.contains("measured runs in 4 of 8 jobs, and predicted to be in 4"));
  }

  @Test
  void amdahlsLawGivesItsSpeedupKneeAndDeadline() throws IOException {
    Result result =
        law(m -> 20 + 240 / m, 1, 2, 4, 8, 16, 32)
            .sizing()
            .model("amdahl")
            .deadline("1m")
            .predict(12)
            .scaling();
    assertThat(number(first(result, "scaling"), "speedup")).isCloseTo(260 / 40.0, within(1e-6));
    assertThat(number(first(result, "scaling"), "efficiency")).isCloseTo(6.5 / 12, within(1e-6));
    // Doubling saves 120/m of 20 + 240/m: 21% at 16, and 14% at 32. And 20 + 240/6 is 60.
    assertThat(first(result, "sizing"))
        .containsEntry("knee", "32")
        .containsEntry("cheapest", "6")
        .containsEntry("cliff_to", "");
    assertThat(number(first(result, "sizing"), "cheapest_sure")).isGreaterThan(6);
    assertThat(law(m -> 20 + 240 / m, 1, 2, 4).sizing().deadline("10").scaling().takeaways())
        .anyMatch(t -> t.code().equals("deadline-missed"));
  }

  @Test
  void aCliffIsNamedAndNothingInsideItIsRecommended() throws IOException {
    Result result =
        law(m -> (10 + 300 / m) * (m < 5 ? 4 : 1), 2, 4, 8, 12, 16)
            .sizing()
            .deadline("300")
            .predict(6)
            .scaling();
    assertThat(first(result, "sizing"))
        .containsEntry("cliff_from", "4")
        .containsEntry("cliff_to", "8")
        .containsEntry("cheapest", "8");
    assertThat(number(first(result, "scaling"), "predicted_low")).isLessThanOrEqualTo(47.5);
    assertThat(number(first(result, "scaling"), "predicted_high")).isGreaterThanOrEqualTo(340);
  }

  @Test
  void saysWhenNoModelBeatsTheNaiveGuess() throws IOException {
    Result result = law(m -> 50, 2, 4, 8, 16).scaling();
    assertThat(Rows.codes(result.notes())).contains("naive-unbeaten");
    assertThat(result.takeaways().get(0).text()).startsWith("No model beats the naive guess");
  }

  @Test
  void tooFewScalesAreRefusedButStillGetSuggestions() throws IOException {
    Study two = law(m -> 100 / m, 2, 4);
    assertThatThrownBy(two::scaling).hasMessageContaining("3 or more distinct values of machines");
    List<Map<String, String>> next = Rows.of(two.sizing().suggest(3).scaling().only("suggestions"));
    assertThat(next.stream().map(row -> row.get("scale")))
        .hasSize(3)
        .doesNotHaveDuplicates()
        .doesNotContain("2", "4");
  }

  @Test
  void theFirstSuggestionIsFarFromACrowdOfRuns() throws IOException {
    Result result = law(m -> 1000 / m, 8, 9, 10, 11).sizing().suggest(1).scaling();
    assertThat(number(first(result, "suggestions"), "scale")).isGreaterThanOrEqualTo(16);
  }

  @Test
  void jobsAreKeptApartAndEveryRunIsAccountedFor() throws IOException {
    StringBuilder text =
        new StringBuilder(
            "spark.executor.instances,spark.executor.cores,spark.sql.shuffle.partitions,k,runtime_s\n");
    for (int executors : new int[] {1, 2, 4}) {
      for (int k : new int[] {1, 5}) {
        text.append("%d,4,%d,%d,%d\n".formatted(executors, 8 * executors, k, 400 * k / executors));
      }
    }
    Study study = study(text + ",4,8,1,77\n1,4,8,9,55\n").parameter("k");
    Result result = study.sizing().predict(16).scaling();
    assertThat(Rows.of(result).stream().map(row -> row.get("k") + ":" + row.get("predicted")))
        .containsExactly("1:100", "5:500");
    assertThat(Rows.codes(result.notes()))
        .contains("scale-missing", "scales-too-few", "scale-confounded");
    assertThat(Rows.codes(study.by().scaling().notes())).contains("settings-pooled");
  }

  @Test
  void anotherInputOnOneScaleIsAnotherJobAndNoCliff() throws IOException {
    Result result =
        study("machines,gb,runtime_s\n2,80,900\n4,8,100\n8,8,50\n16,8,25\n")
            .parameter("gb")
            .scaling();
    assertThat(first(result, "sizing")).containsEntry("gb", "8").containsEntry("cliff_to", "");
    assertThat(Rows.codes(result.notes())).contains("scales-too-few");
  }

  @Test
  void aUsersColumnGivesWayToOneOfOurs() throws IOException {
    Study study = study("model,gpus,runtime_s\na,1,80\na,2,40\na,4,20\nb,1,8\nb,2,4\nb,4,2\n");
    for (Study grouped : List.of(study, study.by("model"))) {
      Result result = grouped.sizing().predict(8).scaling();
      assertThat(Rows.one(Rows.of(result), "model_2", "a")).containsEntry("model", "auto");
      assertThat(Rows.codes(result.notes())).contains("column-renamed");
    }
  }

  @Test
  void theScaleAndTheSizeMayHaveAnyRole() throws IOException {
    StringBuilder text = new StringBuilder("n,gb,runtime_s\n");
    for (int n : new int[] {2, 4, 8, 16}) {
      for (int gb : new int[] {1, 2, 4}) {
        text.append(n + "," + gb + "," + (5 + 64.0 * gb / n) + "\n");
      }
    }
    Study study = study(text.toString());
    for (Study cast : List.of(study.metric("n", "gb"), study.parameter("n", "gb"))) {
      Result result = cast.sizing().over("n").size("gb").atSize(8).predict(32).scaling("runtime_s");
      assertThat(number(first(result, "scaling"), "predicted")).isCloseTo(21, within(1e-6));
    }
  }

  @Test
  void wrongQuestionsNameTheirRemedy() throws IOException {
    Study study = law(m -> 100 / m, 2, 4, 8);
    assertThatThrownBy(() -> study.sizing().predict(0)).hasMessageContaining("above 0");
    assertThatThrownBy(() -> study.sizing().deadline("5g")).hasMessageContaining("such as 600");
    assertThatThrownBy(() -> study.sizing().model("ernst").scaling())
        .hasMessageContaining("ernest");
    assertThatThrownBy(() -> study.sizing().model("ernest").scaling())
        .hasMessageContaining("4 or more");
    assertThatThrownBy(() -> study.sizing().atSize(2).scaling())
        .hasMessageContaining("needs --size");
    assertThatThrownBy(() -> study.by("machines").scaling()).hasMessageContaining("out of --by");
    assertThatThrownBy(() -> study.sizing().target(1).scaling())
        .hasMessageContaining("--objective");
  }

  @Test
  void aModelThatLosesToTheNaiveGuessNamesNoKnee() throws IOException {
    // The naive guess is exact for a constant time, so no model beats it. And 6 is under twice 4.
    Result unseen = law(m -> 100, 4, 5, 6).sizing().deadline("10").scaling();
    assertThat(first(unseen, "sizing"))
        .containsEntry("knee_basis", "unproven")
        .containsEntry("deadline_basis", "unproven");
    assertThat(unseen.takeaways())
        .extracting(Takeaway::code)
        .contains("payoff-unknown")
        .doesNotContain("knee", "still-pays");

    // Here a doubling was measured, and saved nothing.
    Result seen = law(m -> 100, 2, 4, 8).sizing().scaling();
    assertThat(first(seen, "sizing")).containsEntry("knee_basis", "measured");
    assertThat(seen.takeaways()).anyMatch(t -> t.text().contains("Doubling it does not shorten"));
  }

  @Test
  void groupsAreCountedOnlyWhereTheirKneeIsSupported() throws IOException {
    // All times are constant, and only a and b were run at twice their smallest scale.
    Result result =
        study(
                "dataset,machines,runtime_s\na,2,9\na,4,9\na,8,9\nb,2,7\nb,4,7\nb,8,7\nc,4,5\nc,5,5\nc,6,5\n")
            .sizing()
            .scaling();
    assertThat(result.takeaways())
        .anyMatch(t -> t.text().startsWith("Scaling up stops paying in 2 of 3 jobs"))
        .anyMatch(
            t -> t.text().startsWith("Where scaling up stops paying is unknown in 1 of 3 jobs"));
  }
}
