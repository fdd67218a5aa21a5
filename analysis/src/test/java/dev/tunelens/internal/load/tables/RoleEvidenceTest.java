package dev.tunelens.internal.load.tables;

import static dev.tunelens.testing.TableFiles.fact;
import static dev.tunelens.testing.TableFiles.headlines;
import static dev.tunelens.testing.TableFiles.named;
import static dev.tunelens.testing.TableFiles.note;
import static dev.tunelens.testing.TableFiles.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.Note;
import dev.tunelens.Study;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TableFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each table is generated, so which columns were chosen and which measured is known. */
class RoleEvidenceTest {
  private final Random random = new Random(3);
  private TableFiles files;

  @BeforeEach
  void folder(@TempDir Path folder) {
    files = new TableFiles(folder);
  }

  private Study table(String header, int rows, IntFunction<List<Object>> row) {
    return files.read(
        IntStream.range(0, rows)
            .mapToObj(
                i -> row.apply(i).stream().map(String::valueOf).collect(Collectors.joining(",")))
            .collect(Collectors.joining("\n", header + "\n", "\n")));
  }

  private double noisy(double mean) {
    return mean * (1 + 0.02 * random.nextGaussian());
  }

  private static List<String> warnings(Study study) {
    return study.notes().stream()
        .filter(n -> n.severity().equals("warning"))
        .map(Note::code)
        .toList();
  }

  @Test
  void aGridIsToldFromItsCountsWithoutNames() {
    Study study =
        table(
            "qu,zo,wi,ka",
            12,
            i -> List.of(5 << (i / 3), (i % 3 + 1) / 10.0, 131 - 9 * i - i % 3, 457 - i * i));
    assertThat(named(study, "parameter")).containsExactly("qu", "zo");
    assertThat(named(study, "metric")).containsExactly("wi", "ka");
    assertThat(warnings(study)).isEmpty();
  }

  @Test
  void sampledSettingsMayFollowTheirScore() {
    Study study =
        table(
            "fitness,zo,qu,wi",
            40,
            i ->
                List.of(
                    noisy(0.5),
                    random.nextDouble(),
                    Math.pow(10, -4 * random.nextDouble()),
                    random.nextDouble()));
    assertThat(named(study, "parameter")).containsExactly("zo", "qu", "wi");
  }

  @Test
  void whatVariesBetweenSeedsWasMeasured() {
    Study study = table("seed,train_time,qu", 5, i -> List.of(i, noisy(100), noisy(0.8)));
    assertThat(named(study, "metric")).containsExactly("train_time", "qu");
  }

  @Test
  void progressIsMeasuredAndJobsHostsAndTimesAreLabels() {
    Study study =
        table(
            "zo,wo,ts,lr,val_loss,epochs_trained,global_step,grad_norm,n_iter_,slurm_job",
            30,
            i ->
                List.of(
                    4_812_007 + 3 * i + i % 2,
                    "node0" + i % 3,
                    1_767_225_600 + 301 * i,
                    random.nextDouble(),
                    noisy(1),
                    20 + random.nextInt(80),
                    random.nextInt(9_000),
                    noisy(3),
                    random.nextInt(300),
                    random.nextInt(1_000_000)));
    assertThat(named(study, "parameter")).containsExactly("lr");
    assertThat(named(study, "label")).containsExactly("zo", "wo", "ts", "slurm_job");
  }

  @Test
  void conditionsThatAreNamedLikeMetricsAreParameters() {
    Study study =
        table(
            "protocol,loss_rate,delay_ms,throughput",
            18,
            i -> List.of(i < 9 ? "tcp" : "quic", i % 3 / 20.0, 10 << (i / 3 % 3), noisy(50)));
    assertThat(named(study, "metric")).containsExactly("throughput");
  }

  @ParameterizedTest
  @CsvSource({
    "neg_accuracy, LOW",
    "1-accuracy, LOW",
    "accuracy_drop, LOW",
    "epochs_to_accuracy, LOW",
    "neg_log_likelihood, LOW",
    "loss_dice, LOW",
    "false_negative_error, LOW",
    "rmses, LOW",
    "p99_ms, LOW",
    "time_per_epoch, LOW",
    "Trainingszeit, LOW",
    "neg_mean_squared_error, HIGH",
    "error_reduction, HIGH",
    "time_saved, HIGH",
    "exact_match, HIGH",
    "tokens/s, HIGH",
    "throughput_samples_sec, HIGH",
    "Acurácia, HIGH",
    "验证准确率, HIGH",
    "drop_rate, UNKNOWN",
    "value, UNKNOWN"
  })
  void aNameIsReadAsAPhrase(String name, Better better) {
    assertThat(Better.ofName(name)).isEqualTo(better);
  }

  @Test
  void anAnswerStatesItsDirection() {
    Study study = table("lr,neg_accuracy", 4, i -> List.of(i + 1, -0.91 + i / 10.0));
    assertThat(study.recommend().notes())
        .anyMatch(n -> n.message().contains("taken as better: lower neg_accuracy"));
  }

  @Test
  void aScoreTakesNoDirectionFromTheMetricsBesideIt() {
    Study study =
        table(
            "depth,risk_score,rmse",
            12,
            i -> List.of(i + 2, 3.17 + i * i / 7.0, 0.213 + i * i / 91.0));
    assertThat(fact(study, "risk_score", "better")).isEmpty();
    assertThat(headlines(study)).containsExactly("rmse");
  }

  @Test
  void eachInputHasItsOwnWinner() {
    Study study =
        table(
            "data_size_mb,threads,time,qu",
            12,
            i -> List.of(100 << (i % 2), 1 << (i / 2 % 3), noisy(9), "maze" + i / 6 + ".txt"));
    assertThat(named(study, "context")).containsExactly("data_size_mb", "qu");
    assertThat(named(table("data_size,time", 6, i -> List.of(1 + i % 3, noisy(9))), "parameter"))
        .containsExactly("data_size");
  }

  @Test
  void aColumnThatTimeGrowsWithMayBeTheInput() {
    Study study =
        table(
            "dataset,zo qu,threads,time",
            18,
            i ->
                List.of(
                    i < 9 ? "a" : "b",
                    100 << (2 * (i % 3)),
                    1 + i / 3 % 3,
                    noisy(1 << (2 * (i % 3)))));
    assertThat(note(study, "role-unsure")).contains("taken for context", "--param 'zo qu'");
    assertThat(warnings(study.by("dataset", "zo qu"))).isEmpty();
    assertThat(warnings(study.parameter("zo qu"))).isEmpty();
  }

  @Test
  void epochsBecomeCurvesThoughRunsAreInterleavedAndTheRateFalls() {
    Study study =
        table(
            "depth,epoch,lr,loss",
            12,
            i ->
                List.of(
                    2 + i % 2,
                    i / 2,
                    i < 6 ? 0.1 : 0.01,
                    (1 + i % 2) * 60.0 / (1 + (i >> 1)) + 0.125));
    assertThat(values(study, "loss")).containsExactly("10.125", "20.125");
    assertThat(named(study, "parameter")).containsExactly("depth");
    assertThat(Rows.having(Rows.of(study.runs().only("curves")), "curve", "loss")).hasSize(12);
  }

  @Test
  void trialsRepeatsAndEpochsThatWereTriedAreNotSteps() {
    Study search =
        table("iteration,lr,loss", 20, i -> List.of(i, random.nextDouble(), 1 / (i + 1.3)));
    assertThat(values(search, "loss")).hasSize(20);
    Study tried = table("depth,epoch,loss", 9, i -> List.of(2 + i / 3, 10 + i % 3 * 10, noisy(1)));
    assertThat(named(tried, "parameter")).containsExactly("depth", "epoch");
    Study timed = table("threads,iteration,time", 20, i -> List.of(1 + i / 10, i % 10, noisy(1)));
    assertThat(named(timed, "repeat")).containsExactly("iteration");
  }

  @Test
  void namesAndValuesAreSpread() {
    Study settings =
        files.read("sweep,value,loss\nlr,0.1,2.31\nlr,0.2,2.12\nwidth,8,2.43\nwidth,16,2.57\n");
    assertThat(values(settings, "lr")).containsExactly("0.1", "0.2", "", "");
    assertThat(named(settings, "metric")).containsExactly("loss");
    Study metrics = files.read("k,metric,value\n1,f1,0.71\n1,loss,2.3\n2,f1,0.83\n2,loss,1.9\n");
    assertThat(values(metrics, "f1")).containsExactly("0.71", "0.83");
    assertThat(fact(metrics, "loss", "better")).isEqualTo("low");
  }

  @Test
  void aTableOfNamedRowsComparesThem() {
    Study study =
        files.read(
            ",Accuracy,Size (MB)\nfp32,91.2 ± 0.3,2.95\nfp16,91.1 ± 0.2,2.59\nint8,88.4 ± 0.9,1.83\n");
    assertThat(named(study, "parameter")).hasSize(1);
    assertThat(named(study, "metric")).containsExactly("Accuracy", "Size (MB)");
    assertThat(values(study, "Accuracy")).containsExactly("91.2", "91.1", "88.4");
  }
}
