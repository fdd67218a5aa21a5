package dev.tunelens.internal.collect;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Searched;
import dev.tunelens.internal.analyses.suggest.SuggestedSettings;
import dev.tunelens.internal.base.Secrets;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.collect.Workload.Application;
import dev.tunelens.internal.collect.Workload.Fit;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Quoted;
import dev.tunelens.internal.stats.solvers.CoupledMatrix;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes suggested runs as a sweep file, with the design {@code listed}. A YAML library would drop
 * the comments that say what to fill in.
 */
final class SweepText {
  private static final String FILL_IN = "  # The runs do not record this: fill it in.";

  private static final Pattern PLAIN =
      Pattern.compile(
          "(?i)(?!(null|y|n|yes|no|on|off)$)[a-z_][\\w.+-]*|(0|[1-9]\\d*)(\\.\\d+)?(e[+-]?\\d+|[a-z]+)?");

  private final SuggestedSettings suggested;
  private final Map<String, String> baseline = new LinkedHashMap<>();
  private final StringBuilder text = new StringBuilder();

  private SweepText(Findings findings) {
    suggested = new SuggestedSettings(findings);
    for (Row row : findings.rows(Searched.TABLE)) {
      String name = row.text(Searched.PARAMETER);
      Stream.concat(Stream.of(row.text(Searched.BASELINE)), values(name))
          .filter(value -> !value.isEmpty() && !Secrets.isMasked(value))
          .findFirst()
          .ifPresent(value -> baseline.put(name, value));
    }
  }

  /** Takes the findings of {@code suggest}. */
  static String of(Findings findings) {
    SweepText writer = new SweepText(findings);
    writer.write(source(findings));
    return writer.text.toString();
  }

  /** The sweep that recorded the input. */
  private static Optional<Sweep> source(Findings findings) {
    for (Path file : sources(findings)) {
      try {
        return Optional.of(SweepFile.read(file));
      } catch (TraceException unknown) {
        // The file then marks what is left to fill in.
      }
    }
    return Optional.empty();
  }

  /** For each input, the sweep file that its journal names, or else the one in its folder. */
  static List<Path> sources(Findings findings) {
    List<Path> files = new ArrayList<>();
    for (Origin input : findings.provenance().inputs()) {
      try {
        Path folder = Path.of(input.name());
        files.add(Journal.source(folder).orElse(folder.resolve("sweep.yaml")));
      } catch (TraceException | IOException | InvalidPathException unknown) {
        // It is no local folder.
      }
    }
    return files;
  }

  private void write(Optional<Sweep> source) {
    String dataset = name("dataset", "data");
    String method = name("method", "model");
    Optional<Workload> workload =
        source.stream()
            .flatMap(sweep -> sweep.workloads().stream())
            .filter(own -> own.dataset().equals(dataset) && own.method().equals(method))
            .findFirst();
    List<String> hyper =
        baseline.keySet().stream().filter(name -> !name.startsWith("spark.")).toList();
    List<String> platform =
        baseline.keySet().stream()
            .filter(name -> !hyper.contains(name) && !name.equals(Sweep.MASTER))
            .toList();
    text.append(
        "# The runs that tunelens suggested, beside the baseline. Record them with collect.\n");
    text.append(
        baseline.containsKey(Sweep.MASTER)
            ? "master: " + parameter(Sweep.MASTER) + "\n"
            : "master: \"local[*]\"" + FILL_IN + "\n");
    text.append("cluster: ").append(quote(name("cluster", "default"))).append('\n');
    Optional<Sweep> known = source.filter(sweep -> workload.isPresent());
    known.ifPresent(
        sweep ->
            text.append(
                "seed: %d\nwarmups: %d\ntimeout: %s\nevent-logs: %b\n"
                    .formatted(
                        sweep.seed(), sweep.warmups(), time(sweep.timeout()), sweep.eventLogs())));
    text.append("repeats: ").append(known.map(Sweep::repeats).orElse(1)).append('\n');
    parameters("", "platform", platform);
    text.append(suggested.withheldComment());
    if (known.stream()
        .flatMap(sweep -> sweep.platform().stream())
        .anyMatch(p -> !baseline.containsKey(p.name()))) {
      text.append("# Add the settings that the traces leave out, such as keys and passwords.\n");
    }
    text.append("workloads:\n  - method: ").append(quote(method)).append('\n');
    entry("dataset", quote(dataset));
    if (workload.isPresent()) {
      program(workload.get());
    } else if (Stream.of(Method.values())
        .anyMatch(
            own -> own.name().equals(method) && own.parameters().keySet().containsAll(hyper))) {
      entry("data", "{path: \"file:///path/to/data.parquet\"}" + FILL_IN);
    } else {
      entry("application", "\"file:///path/to/train.py\"" + FILL_IN);
    }
    for (String name : hyper) {
      if (!AllowedValues.NAME.accepts().test(name)) {
        throw TraceException.input(
            "%s cannot name a hyper-parameter in a sweep file, which takes %s. Rename the column, or emit json."
                .formatted(Words.quote(name), AllowedValues.NAME.description()));
      }
    }
    parameters("    ", "hyper", hyper);
    configurations();
  }

  private static String time(Duration limit) {
    return limit.toSecondsPart() > 0
        ? limit.toSeconds() + "s"
        : limit.toMinutesPart() > 0 ? limit.toMinutes() + "m" : limit.toHours() + "h";
  }

  private void program(Workload workload) {
    if (workload.program() instanceof Application application) {
      entry("application", quote(application.path()));
      entry("library", quote(workload.library()));
      if (!workload.family().isEmpty()) {
        entry("family", workload.family());
      }
      if (!application.mainClass().isEmpty()) {
        entry("class", quote(application.mainClass()));
      }
      if (!application.arguments().isEmpty()) {
        entry("arguments", list(withoutSecrets(application.arguments())));
      }
    } else if (workload.program() instanceof Fit fit) {
      DataSource data = fit.data();
      CoupledMatrix matrix = data.matrix();
      if (matrix != null) {
        entry(
            "data",
            "{rows: %s, diagonal: %s, coupling: %s}"
                .formatted(
                    matrix.rows(), Level.exact(matrix.diagonal()), Level.exact(matrix.coupling())));
        return;
      }
      String source =
          data.format().equals(DataSource.GENERATED)
              ? "rows: "
                  + data.rows()
                  + ", features: "
                  + data.features()
                  + ", classes: "
                  + data.classes()
              : "path: %s, format: %s, label: %s%s"
                  .formatted(
                      quote(data.path()),
                      data.format(),
                      quote(data.label()),
                      data.columns().isEmpty()
                          ? ""
                          : ", columns: " + list(data.columns().stream()));
      entry("data", "{" + source + ", test-fraction: " + Level.exact(data.testFraction()) + "}");
    }
  }

  private void configurations() {
    String layers = suggested.context().getOrDefault(Field.SWEEP.name(), "");
    List<String> varied =
        baseline.keySet().stream().filter(name -> !others(name).isEmpty()).toList();
    // Under the same strategy, the new runs fall into one group with the old.
    boolean same =
        (layers.equals("hyper") || layers.equals("platform"))
            && varied.stream()
                .allMatch(name -> name.startsWith("spark.") == layers.equals("platform"));
    text.append("strategies:\n  ")
        .append(same ? layers : "joint")
        .append(":\n    design: listed\n    configurations:\n");
    for (Map<String, String> run : suggested.runs()) {
      text.append(
          varied.stream()
              .filter(run::containsKey)
              .map(name -> quote(name) + ": " + quote(requireNonNull(run.get(name))))
              .collect(Collectors.joining(", ", "      - {", "}")));
      text.append(
          run.keySet().containsAll(baseline.keySet())
              ? "\n"
              : "  # What the suggestion leaves unset gets its baseline here.\n");
    }
  }

  /** A context column's value, if it can name a folder. */
  private String name(String column, String otherwise) {
    String value = suggested.context().getOrDefault(column, "");
    return AllowedValues.NAME.accepts().test(value) ? value : otherwise;
  }

  private void entry(String key, String value) {
    String safe = Secrets.hide(value);
    text.append("    ").append(key).append(": ").append(safe);
    text.append(Secrets.isMasked(safe) ? "  # A secret is withheld: fill it in.\n" : "\n");
  }

  private void parameters(String indent, String key, List<String> names) {
    text.append(names.isEmpty() ? "" : indent + key + ":\n");
    names.forEach(
        name -> text.append("%s  %s: %s\n".formatted(indent, quote(name), parameter(name))));
  }

  private String parameter(String name) {
    String own = quote(requireNonNull(baseline.get(name)));
    return others(name).isEmpty()
        ? own
        : "{baseline: " + own + ", values: " + list(others(name).stream()) + "}";
  }

  private Stream<String> values(String name) {
    return suggested.runs().stream().map(run -> run.get(name)).filter(Objects::nonNull);
  }

  private List<String> others(String name) {
    return values(name).filter(value -> !value.equals(baseline.get(name))).distinct().toList();
  }

  private static String list(Stream<String> values) {
    return values.map(SweepText::quote).collect(Collectors.joining(", ", "[", "]"));
  }

  /** A YAML scalar that reads back as the same text, in YAML 1.1 too. */
  private static String quote(String cell) {
    return PLAIN.matcher(cell).matches() ? cell : SuggestedSettings.literal(Quoted.bare(cell));
  }

  /** A flag names the argument after it. */
  private static Stream<String> withoutSecrets(List<String> arguments) {
    return IntStream.range(0, arguments.size())
        .mapToObj(
            i ->
                Secrets.hide(
                    i > 0 && arguments.get(i - 1).matches("-[\\w.-]+") ? arguments.get(i - 1) : "",
                    arguments.get(i)));
  }
}
