package dev.tunelens.internal.estimate;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds a group's baseline configuration. */
public final class BaselineSearch {
  private BaselineSearch() {}

  /** A baseline, and the sweep that it was run in. */
  public record Baseline(Configuration configuration, Group sweep) {}

  /**
   * The group's own. A sweep of unrecorded defaults takes that of another sweep of its workload.
   */
  public static Optional<Baseline> ownOrBorrowed(AnalysisInput input, Group group) {
    return own(input, group).or(() -> borrowed(input, group));
  }

  static Optional<Baseline> own(AnalysisInput input, Group group) {
    return input.baseline(group).map(found -> new Baseline(found, group));
  }

  private static Optional<Baseline> borrowed(AnalysisInput input, Group group) {
    List<Layer> layers =
        group.varied().stream().map(p -> requireNonNull(p.field().layer())).distinct().toList();
    if (layers.size() != 1 || !input.options().baseline.isEmpty()) {
      return Optional.empty();
    }
    List<LevelColumn> shared =
        input.runs().levels(Role.PARAMETER).stream()
            .filter(p -> p.field().layer() == layers.get(0).other())
            .toList();
    Configuration fixed = Configuration.of(group.rows(), shared).get(0);
    return input.sweepsBeside(group).stream()
        .filter(other -> !other.key().equals(group.key()))
        .flatMap(other -> own(input, other).stream())
        .filter(found -> found.configuration.agrees(fixed, shared))
        .max(Comparator.comparingInt(found -> found.configuration.rows().length));
  }

  /**
   * The configuration that has the user's values, and the format's baseline for the rest. Empty if
   * neither says anything about this group, or if it was not run.
   *
   * @throws TraceException if the user's values fit several configurations
   */
  public static Optional<Configuration> find(
      AnalysisInput input, Group group, List<Configuration> configurations) {
    Runs runs = input.runs();
    List<Configuration> marked =
        runs.findLevels(Field.BASELINE.name())
            .map(
                flag ->
                    configurations.stream()
                        .filter(
                            c ->
                                IntStream.of(c.rows())
                                    .anyMatch(row -> flag.text(row).equals("true")))
                        .toList())
            .orElse(List.of());
    List<Configuration> matching = configurations;
    List<LevelColumn> free = new ArrayList<>(group.varied());
    boolean chosen = false;
    for (Map.Entry<String, String> setting : input.options().baseline.entrySet()) {
      LevelColumn parameter = column(runs, setting.getKey());
      // Another method's hyper-parameter says nothing about this group.
      if (!IntStream.of(group.rows()).allMatch(parameter::isMissing)) {
        Optional<Integer> code = parameter.find(setting.getValue());
        matching =
            matching.stream()
                .filter(
                    c ->
                        code.isPresent()
                            && IntStream.of(c.rows())
                                .anyMatch(row -> parameter.code(row) == code.get()))
                .toList();
        free.remove(parameter);
        chosen = true;
      }
    }
    if (marked.size() == 1) {
      List<Configuration> completed =
          matching.stream().filter(c -> c.agrees(marked.get(0), free)).toList();
      matching = completed.isEmpty() ? matching : completed;
    } else if (!chosen) {
      return Optional.empty();
    }
    if (matching.size() > 1) {
      List<String> open =
          group.varied(matching.stream().mapToInt(c -> c.rows()[0]).toArray()).stream()
              .map(LevelColumn::name)
              .toList();
      throw TraceException.usage(
          "The baseline fits %s configurations of %s. Give --baseline for %s too, or name one run by a label, such as its number."
              .formatted(matching.size(), group.label(), Words.list(open, 6)));
    }
    return matching.stream().findFirst();
  }

  /** A parameter, or a label such as a trial's number, which names a run's whole configuration. */
  private static LevelColumn column(Runs runs, String name) {
    return runs.column(name) instanceof LevelColumn label && label.field().role() == Role.LABEL
        ? label
        : runs.parameter(name);
  }

  /** Refuses a baseline value that no run has. */
  public static void check(Runs runs, String name, String value) {
    LevelColumn parameter = column(runs, name);
    if (parameter.find(value).isEmpty()) {
      List<String> levels = parameter.levels().stream().map(Level::text).toList();
      throw TraceException.input(
          "The baseline %s=%s was never run. %s"
              .formatted(name, value, NearMatches.hint(value, levels)));
    }
  }
}
