package dev.tunelens.internal.load.tools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.runs.Better;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code trainer_state.json} files of Hugging Face's Trainer: a run for each output folder. */
final class HuggingFace implements ToolReader {
  private static final String STATE = "trainer_state.json";
  private static final String HISTORY = "log_history";

  @Override
  public String name() {
    return "huggingface";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    return file.mainIf(file.name.equals(STATE) || file.hasKeys(HISTORY, "global_step"));
  }

  @Override
  public Optional<Path> folder(Source main) {
    return main.path()
        .filter(path -> path.endsWith(STATE))
        .map(Folders::parent)
        .map(
            own ->
                Folders.name(own).matches("checkpoint-.+|(last|best)-checkpoint")
                    ? Folders.parent(own)
                    : own);
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    // A checkpoint repeats its run's earlier history, so only the latest counts. Searches that
    // share an output folder leave checkpoints of several trials in it.
    Map<List<Object>, LoggedRun> latest = new LinkedHashMap<>();
    for (LoggedRun run : ToolReader.each(files, notes, file -> List.of(run(file)))) {
      latest.merge(
          List.of(run.details.name(), run.parameters), run, (a, b) -> step(b) >= step(a) ? b : a);
    }
    breakTies(latest.values());
    return latest.values().stream()
        .sorted(
            Comparator.<LoggedRun, String>comparing(run -> run.study)
                .thenComparingLong(run -> run.details.number()))
        .toList();
  }

  /** A number, or one that was logged as text. */
  private static boolean isValue(JsonNode node) {
    return node.isNumber() || NumberStyle.isPlain(node.asText());
  }

  private static double step(LoggedRun run) {
    return Documents.number(run.labels.getOrDefault("global_step", ""));
  }

  private LoggedRun run(Source file) throws DamagedFile {
    JsonNode state = Documents.json(file);
    JsonNode history = Documents.required(state, HISTORY, file);
    Optional<Path> folder = folder(file);
    LoggedRun run =
        folder
            .map(own -> Folders.run(own, file))
            .orElseGet(() -> new LoggedRun(file.name(), file.name(), 0));
    if (folder.filter(own -> Folders.name(own).matches("run-\\d{1,9}")).isPresent()) {
      run.details = run.details.numbered(Folders.number(folder.get()));
    }
    run.parameters.putAll(Documents.cells(state.path("trial_params")));
    Stream.of("global_step", "max_steps")
        .forEach(key -> run.labels.put(key, state.path(key).asText("0")));
    StepLog log = new StepLog();
    for (JsonNode entry : history) {
      for (Map.Entry<String, JsonNode> value : entry.properties()) {
        if (isValue(value.getValue()) && !value.getKey().equals("step")) {
          log.add(
              value.getKey(),
              entry.path("step").asDouble(),
              Double.NaN,
              Documents.number(value.getValue()));
        }
      }
    }
    log.writeTo(run);
    takeBest(run, state);
    return run;
  }

  /**
   * The Trainer keeps the best checkpoint, so the evaluation that it came from is the run's result.
   * The best metric has no name: it is one of those that had that value there.
   */
  private static void takeBest(LoggedRun run, JsonNode state) {
    JsonNode history = state.path(HISTORY);
    double best = Documents.number(state.path("best_metric"));
    // Older versions have the step only in the checkpoint's name.
    double step =
        state
            .path("best_global_step")
            .asDouble(
                Documents.number(
                    state.path("best_model_checkpoint").asText().replaceFirst("(?s).*-", "")));
    history
        .valueStream()
        .filter(entry -> evaluation(entry).containsValue(best))
        .min(Comparator.comparing(entry -> entry.path("step").asDouble() != step))
        .map(HuggingFace::evaluation)
        .orElse(Map.of())
        .forEach(
            (name, value) -> {
              run.metrics.put(name, value);
              if (value == best) {
                run.objectives.put(name, direction(name, history, best));
              }
            });
  }

  private static Map<String, Double> evaluation(JsonNode entry) {
    Map<String, Double> metrics = new LinkedHashMap<>();
    entry.forEachEntry(
        (name, value) -> {
          if (name.startsWith("eval_") && isValue(value)) {
            metrics.put(name, Documents.number(value));
          }
        });
    return metrics;
  }

  /** Of the metrics that tie with a run's best, its objective is the one that does in most runs. */
  private static void breakTies(Collection<LoggedRun> runs) {
    Map<String, Long> votes =
        runs.stream()
            .flatMap(run -> run.objectives.keySet().stream())
            .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
    for (LoggedRun run : runs) {
      run.objectives.keySet().stream()
          .max(Comparator.comparingLong(name -> votes.getOrDefault(name, 0L)))
          .ifPresent(name -> run.objectives.keySet().retainAll(Set.of(name)));
    }
  }

  /** The name decides where it can: a Trainer left at its default keeps the highest error. */
  private static Better direction(String name, JsonNode history, double best) {
    DoubleSummaryStatistics all =
        history
            .valueStream()
            .mapToDouble(entry -> Documents.number(entry.path(name)))
            .filter(Double::isFinite)
            .summaryStatistics();
    if (Better.ofName(name) != Better.UNKNOWN || (best == all.getMin()) == (best == all.getMax())) {
      return Better.ofName(name);
    }
    return best == all.getMax() ? Better.HIGH : Better.LOW;
  }
}
