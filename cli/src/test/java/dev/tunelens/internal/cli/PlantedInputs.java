package dev.tunelens.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tunelens.testing.EventLog;
import dev.tunelens.testing.RecordedStores;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes three runs in each format, each with the same further settings. */
record PlantedInputs(Path folder, Map<String, String> settings) {
  private static final List<String> RATES = List.of("0.1", "0.2", "0.4");

  private Path write(String name, String text) {
    return new TableFiles(folder).write(name, text);
  }

  private String each(String separator, BiFunction<String, String, String> form) {
    return settings.entrySet().stream()
        .map(e -> form.apply(e.getKey(), e.getValue()))
        .collect(Collectors.joining(separator));
  }

  private String json(String rate) {
    return "{\"lr\":" + rate + "," + each(",", "\"%s\":\"%s\""::formatted) + "}";
  }

  private static String runs(String separator, UnaryOperator<String> run) {
    return RATES.stream().map(run).collect(Collectors.joining(separator));
  }

  private Path table(String name, String prefix, String more, String cells) {
    return write(
        name,
        each(",", (key, value) -> prefix + key)
            + ","
            + prefix
            + "lr,"
            + more
            + "\n"
            + runs(
                "",
                rate ->
                    each(",", (key, value) -> value)
                        + ","
                        + rate
                        + ","
                        + cells.replace("@", rate)
                        + "\n"));
  }

  List<Path> ofRuns() throws IOException, SQLException {
    List<Path> inputs =
        new ArrayList<>(
            List.of(
                table("own.csv", "", "loss", "@17"),
                table("optuna.csv", "params_", "number,values_loss,state", "1,@17,COMPLETE"),
                table(
                    "sklearn.csv",
                    "param_",
                    "split0_test_score,mean_test_score,rank_test_score,mean_fit_time",
                    "@17,@17,1,0.5"),
                table(
                    "ray.csv", "config/", "trial_id,loss,done,training_iteration", "t@,@17,True,1"),
                write(
                    "own.jsonl",
                    runs(
                        "\n", rate -> "{\"config\":%s,\"loss\":%s17}".formatted(json(rate), rate))),
                write(
                    "jmh.json",
                    "["
                        + runs(
                            ",",
                            rate ->
                                "{\"benchmark\":\"b\",\"mode\":\"avgt\",\"params\":%s,\"jvmArgs\":[\"%s\"],\"primaryMetric\":{\"score\":%s,\"scoreUnit\":\"s/op\"}}"
                                    .formatted(json(rate), settings.get("options"), rate))
                        + "]"),
                write(
                    "hyperfine.json",
                    "{\"results\":["
                        + runs(
                            ",",
                            rate ->
                                "{\"command\":\"fit %s %s\",\"mean\":1,\"stddev\":0,\"times\":[%1$s,1],\"parameters\":%s}"
                                    .formatted(rate, each(" ", (key, value) -> value), json(rate)))
                        + "]}"),
                optuna()));
    for (String rate : RATES) {
      String run = "mlruns/1/" + rate.replace("0.", "f".repeat(31));
      write(run + "/meta.yaml", "status: 3\nrun_id: r" + rate + "\n");
      write(run + "/metrics/loss", "1 " + rate + " 0\n");
      write(run + "/params/lr", rate);
      settings.forEach(
          (key, value) ->
              Stream.of("/params/", "/tags/tag_").forEach(kind -> write(run + kind + key, value)));
      write("lightning/version_" + rate + "/hparams.yaml", json(rate));
      write("lightning/version_" + rate + "/metrics.csv", "step,val_loss\n0," + rate + "\n");
      write(
          "hydra/" + rate + "/.hydra/overrides.yaml",
          "- lr=" + rate + "\n" + each("", "- %s=%s\n"::formatted));
      write("hydra/" + rate + "/.hydra/config.yaml", json(rate));
      write("hydra/" + rate + "/metrics.json", "{\"loss\":" + rate + "}");
      write(
          "keras/trial_" + rate + "/trial.json",
          "{\"trial_id\":\"%s\",\"hyperparameters\":{\"space\":[],\"values\":%s},\"metrics\":{\"metrics\":{}},\"score\":%1$s,\"status\":\"COMPLETED\"}"
              .formatted(rate, json(rate)));
      write(
          "hf/run-" + rate + "/trainer_state.json",
          "{\"global_step\":1,\"trial_params\":%s,\"log_history\":[{\"step\":1,\"eval_loss\":%s}]}"
              .formatted(json(rate), rate));
      write(
          "yolo/train" + rate + "/args.yaml",
          "task: detect\nmode: train\nlr0: " + rate + "\n" + each("", "%s: \"%s\"\n"::formatted));
      write(
          "yolo/train" + rate + "/results.csv",
          "epoch,train/box_loss,metrics/mAP50-95(B)\n1,1," + rate + "\n");
      List<String> pairs = new ArrayList<>(List.of("spark.tunelens.param.lr", rate));
      settings.forEach(
          (key, value) ->
              pairs.addAll(List.of("spark." + key, value, "spark.tunelens.param." + key, value)));
      new EventLog("app" + rate, settings.get("source"), pairs.toArray(String[]::new))
          .job(900, 800)
          .end()
          .write(folder.resolve("events/app" + rate));
    }
    write("mlruns/1/meta.yaml", "name: e\n");
    write(
        "smac/runhistory.json",
        "{\"data\":["
            + runs(",", rate -> "[%s,null,0,null,%s,1,1,1,2,{}]".formatted(rate.substring(2), rate))
            + "],\"configs\":{"
            + runs(",", rate -> "\"%s\":%s".formatted(rate.substring(2), json(rate)))
            + "}}");
    Stream.of("mlruns", "lightning", "hydra", "keras", "hf", "yolo", "events", "smac")
        .map(folder::resolve)
        .forEach(inputs::add);
    inputs.add(sweep());
    return inputs;
  }

  /** The recorded store, with the settings as each trial's attributes and as one-way choices. */
  private Path optuna() throws SQLException {
    Path store = RecordedStores.copy("optuna.db", folder);
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + store);
        Statement sql = database.createStatement()) {

      for (Map.Entry<String, String> setting : settings.entrySet()) {
        sql.execute(
            "INSERT INTO trial_user_attributes (trial_id, key, value_json) SELECT trial_id, 'own_%s', '\"%s\"' FROM trials"
                .formatted(setting.getKey(), setting.getValue()));
        sql.execute(
            "INSERT INTO trial_params (trial_id, param_name, param_value, distribution_json) SELECT trial_id, '%s', 0, '{\"name\":\"CategoricalDistribution\",\"attributes\":{\"choices\":[\"%s\"]}}' FROM trials"
                .formatted(setting.getKey(), setting.getValue()));
      }
    }
    return store;
  }

  /** A recorded sweep, with the settings in its configurations. */
  private Path sweep() throws IOException {
    Path recorded = SharedData.checkout().resolve("cli/src/test/resources/stored/0.1.0/trace");
    try (Stream<Path> files = Files.walk(recorded)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        if (file.endsWith("configuration.csv")) {
          List<String> lines = new ArrayList<>(Files.readAllLines(file));
          lines.replaceAll(
              line ->
                  line
                      + ","
                      + each(",", (key, value) -> line.startsWith("platformId") ? key : value));
          bytes = String.join("\n", lines).concat("\n").getBytes(UTF_8);
        }
        new TableFiles(folder).write("sweep/" + recorded.relativize(file), bytes);
      }
    }
    return folder.resolve("sweep");
  }

  Path jobs() {
    return write(
        "jobs.txt",
        "JobID|JobName|User|Account|Submit|Start|End|State|AllocTRES\n"
            + runs(
                "",
                rate ->
                    "%s|%s|u|a|2024-01-01T00:00:00|2024-01-01T00:0%1$s:00|2024-01-01T01:00:00|COMPLETED|gres/gpu=1\n"
                        .formatted(rate.substring(2), settings.get("source"))));
  }

  Path requests() {
    return write(
        "requests.jtl",
        "timeStamp,elapsed,label,responseCode,success\n"
            + each(
                "", (key, value) -> "1700000000000,12,/x?%s=%s,200,true\n".formatted(key, value)));
  }
}
