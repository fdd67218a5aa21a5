package dev.tunelens.internal.cli;

import dev.tunelens.Study;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Condition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What {@code --where} asks for.
 *
 * @param values for each column, the values to keep
 * @param conditions the ranges and exclusions, which must all hold
 */
record Selections(Map<String, List<String>> values, List<Condition> conditions) {
  /** A comma starts another condition only if one follows it, since values hold commas too. */
  static Selections of(List<String> given) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    List<Condition> conditions = new ArrayList<>();
    given.stream()
        .flatMap(text -> Stream.of(text.split(",(?=[\\w.\\-/]+(!=|[=<>])[^)\\]}]*$)", -1)))
        .map(Condition::parse)
        .forEach(
            one -> {
              if (one.isEquality()) {
                values.computeIfAbsent(one.column(), key -> new ArrayList<>()).add(one.value());
              } else {
                conditions.add(one);
              }
            });
    return new Selections(values, conditions);
  }

  Study from(Study all) {
    Study study = all;
    for (Map.Entry<String, List<String>> one : values.entrySet()) {
      study =
          study.where(
              one.getKey(), one.getValue().get(0), one.getValue().stream().skip(1).toArray());
    }
    for (Condition condition : conditions) {
      study = study.where(condition.text());
    }
    return study;
  }

  /** Jobs are selected by names alone. */
  Map<String, List<String>> ofJobs() {
    if (!conditions.isEmpty()) {
      throw TraceException.usage(
          "On a job log, --where takes COLUMN=VALUE, not "
              + Words.quote(conditions.get(0).text())
              + ".");
    }
    return values;
  }
}
