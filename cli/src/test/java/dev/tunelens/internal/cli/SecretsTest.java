package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.internal.base.Scratch;
import dev.tunelens.internal.base.Secrets;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plants a marked secret in each format, and looks for the mark in all that any verb writes. */
class SecretsTest {
  private static final String MARK = "MARK";

  /** A name, and a value with a place for the secret. */
  private static final List<List<String>> PLANTS =
      List.of(
          List.of("db_password", "%s"),
          List.of("spark.hadoop.fs.s3a.secret.key", "%s/x+y"),
          List.of("hubToken", "%s"),
          List.of("WANDB_API_KEY", "%s"),
          List.of("source", "postgresql://etl:%s@db.example.invalid/x"),
          List.of("jdbc_url", "jdbc:mysql://db.example.invalid/x?user=etl&password=%s"),
          List.of("options", "-Dtrust.password=%s -Xss4m"),
          List.of("extra", "Bearer %s"),
          List.of("remote", "ghp_%s"));

  private static final List<String> OF_RUNS =
      List.of(
          "describe",
          "runs",
          "runs --format=csv",
          "summary",
          "impact",
          "strategies",
          "recommend",
          "search",
          "suggest --count=1",
          "scaling",
          "paper",
          "stages",
          "queries",
          "compare @ --fail-if-worse=5%",
          "recommend --emit=json",
          "recommend --emit=spark-submit",
          "recommend --emit=spark-defaults",
          "suggest --count=1 --emit=optuna",
          "suggest --count=1 --emit=sweep",
          "runs --where=source=x");

  @Provide
  Arbitrary<List<List<String>>> plants() {
    return Arbitraries.strings()
        .alpha()
        .numeric()
        .ofLength(12)
        .map(
            random ->
                IntStream.range(0, PLANTS.size())
                    .mapToObj(
                        i ->
                            List.of(
                                PLANTS.get(i).get(0),
                                PLANTS.get(i).get(1).formatted(MARK + i + random)))
                    .toList());
  }

  @Property(tries = 2, seed = "23", shrinking = ShrinkingMode.OFF)
  void noVerbWritesASecretOfAnyFormat(@ForAll("plants") List<List<String>> plants)
      throws Exception {
    Map<String, String> secrets = new LinkedHashMap<>();
    plants.forEach(plant -> secrets.put(plant.get(0), plant.get(1)));
    try (Scratch scratch = Scratch.folder()) {
      PlantedInputs inputs = new PlantedInputs(scratch.path(), secrets);
      for (Path input : inputs.ofRuns()) {
        check(input, OF_RUNS);
      }
      check(
          inputs.jobs(),
          List.of("jobs", "jobs --by=jobname", "jobs --table=jobs", "replay --gpus=8"));
      check(inputs.requests(), List.of("latency", "latency @ --fail-if-worse=5%"));
    }
  }

  private static void check(Path input, List<String> commands) throws IOException {
    Path page = input.resolveSibling("page.html");
    Invocation report = Invocation.of("report", input, "-o", page, "--format=json");
    assertThat(report.code()).as("%s: %s", input, report.err()).isZero();
    // The page's own script has the mark's letters, but never before a digit.
    assertThat(
            Pattern.compile(MARK + "\\d\\w{12}")
                .matcher(Files.readString(page).replaceAll("[A-Za-z0-9+/=]{2000,}+", "") + report)
                .find())
        .as("the report of %s", input)
        .isFalse();
    for (String command : commands) {
      List<String> words =
          new ArrayList<>(List.of(command.replace("@", input.toString()).split(" ", -1)));
      words.add(input.toString());
      if (!command.matches(".*--(emit|format).*")) {
        words.add("--format=json");
      }
      assertThat(Invocation.of(words.toArray()).toString()).as("%s", words).doesNotContain(MARK);
    }
  }

  @Test
  void whatIsEmittedNamesTheKeysThatWereWithheld(@TempDir Path folder) {
    Path runs =
        new TableFiles(folder)
            .write(
                "runs.csv",
                "spark.executor.cores,spark.ssl.keyPassword,train_time\n1,MARK1,9.1\n2,MARK1,5.3\n4,MARK1,6.7\n");
    Invocation flags = Invocation.of("recommend", runs, "--emit=spark-submit", "-q");
    assertThat(flags.out()).isEqualTo("--conf spark.executor.cores=2\n");
    assertThat(flags.err()).contains("spark.ssl.keyPassword");
    for (String style : List.of("optuna", "sweep")) {
      assertThat(Invocation.of("suggest", runs, "--emit", style).out())
          .containsPattern("# Withheld.*keyPassword")
          .doesNotContain(Secrets.HIDDEN);
    }
  }

  @Test
  void aStudyThatWasSavedWithASecretLosesIt(@TempDir Path folder) {
    TableFiles files = new TableFiles(folder);
    String saved =
        Invocation.of(
                "runs",
                files.write("runs.csv", "lr,api_key,loss\n0.1,MARK1,0.5\n0.2,MARK1,0.4\n"),
                "--format=json")
            .out();
    assertThat(
            Invocation.of("runs", files.write("study.json", saved.replace(Secrets.HIDDEN, "MARK1")))
                .out())
        .contains("api_key")
        .doesNotContain(MARK);
  }

  @Test
  void runsThatDifferOnlyInASecretStayApart(@TempDir Path folder) {
    Path runs =
        new TableFiles(folder)
            .write("runs.csv", "api_key,seed,loss\nMARK2,0,0.5\nMARK1,0,0.9\nMARK2,1,0.51\n");
    assertThat(Rows.parse(Invocation.of("runs", runs, "--format=csv").out()))
        .extracting(run -> run.get("api_key"))
        .containsExactly("[hidden]", "[hidden-2]", "[hidden]");
  }

  @Test
  void aPlanShowsNoSecret(@TempDir Path folder) throws IOException {
    String sweep =
        Files.readString(SharedData.checkout().resolve("sample-traces/quick.yaml"))
            .replaceFirst(
                "(?m)^platform:",
                "$0\n  spark.executorEnv.HF_TOKEN: {baseline: x, values: [MARK1]}");
    assertThat(
            Invocation.of("collect", new TableFiles(folder).write("sweep.yaml", sweep), "--dry-run")
                .out())
        .contains("HF_TOKEN=[hidden]")
        .doesNotContain(MARK);
  }

  @Test
  void anErrorRepeatsNoSecret() {
    for (String address :
        List.of(
            "mysql://etl:MARK/1@db.example.invalid/x",
            "s3a://bucket/x?X-Amz-Signature=MARK0123456789abcdef")) {
      assertThat(Invocation.of("runs", address).err()).contains("Cannot read").doesNotContain(MARK);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "max_tokens;4096",
        "tokenizer;bert-base-uncased",
        "eos_token;<|endoftext|>",
        "pad_token_id;50256",
        "token_dropout;0.1",
        "pool_token;cls",
        "token_mixer;attention",
        "time_to_first_token;0.35",
        "pin_memory;true",
        "model;hf_BertForSequenceClassification",
        "task_key;resnet50imagenet1k",
        "n_token;2000000",
        "num_secrets;4",
        "pooling_token;cls_token",
        "command;docker run -u 1000:1000 x",
        "sort_key;user_id",
        "model_key;resnet50",
        "salt;16",
        "password_hash;argon2id",
        "secret_size;256",
        "auth;kerberos",
        "passes;3",
        "compiler_pass;inline",
        "use_auth_token;true",
        "flags;-O2 --max-tokens 64",
        "model;sk-learn-random-forest",
        "model;hf_bert_base_uncased_large",
        "url;http://db.example.invalid:8080/a@b",
        "image;spark:3.5@sha256:0f3a",
        "spark.hadoop.fs.s3a.aws.credentials.provider;org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "note;secrets.db: it is damaged"
      })
  void aRealSettingIsKept(String name, String value) {
    assertThat(Secrets.hide(name, value)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "password|123456|[hidden]",
        "api_token|swordfish|[hidden]",
        "auth|etl:Tr0ub4dor|[hidden]",
        "a|Authorization: token 9944b0|Authorization: token [hidden]",
        "a|['--password', 'x1', '-v']|['--password', '[hidden]', '-v']",
        "a|{'name':'DB_PASSWORD','value':'x1'}|{'name':'DB_PASSWORD','value':'[hidden]'}",
        "a|mysql -uroot -px1 db|mysql -uroot -p[hidden] db",
        "a|etl:x1@tcp(db)/x|etl:[hidden]@tcp(db)/x",
        "a|db.pwd: x1|db.pwd: [hidden]",
        "a|/x?sig=q8Zr/1kXw0pLm3Vb7T&v=1|/x?sig=[hidden]&v=1",
        "fs.azure.account.key.x.blob|abc==|[hidden]",
        "a|{'password': 'two words', 'lr': 0.1}|{'password': '[hidden]', 'lr': 0.1}",
        "a|fit --hf-token abc123 --lr 1|fit --hf-token [hidden] --lr 1",
        "a|lr=1,db.password=x1,depth=2|lr=1,db.password=[hidden],depth=2",
        "a|curl -u etl:x1 h|curl -u etl:[hidden] h",
        "a|redis://:p@ss@h/0|redis://:[hidden]@h/0"
      })
  void onlyTheSecretIsHidden(String name, String value, String safe) {
    assertThat(Secrets.hide(name, value)).isEqualTo(safe);
    assertThat(Secrets.hide(name, safe)).isEqualTo(safe);
  }
}
