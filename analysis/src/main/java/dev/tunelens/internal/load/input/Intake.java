package dev.tunelens.internal.load.input;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.RunsBuilder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Inputs whose formats are known. Each format reads all of its own at once, as they may overlap.
 */
public final class Intake {
  private final Map<RunFormat, List<Input>> inputs = new LinkedHashMap<>();

  public void add(Input input, RunFormat format) {
    inputs.computeIfAbsent(format, f -> new ArrayList<>()).add(input);
  }

  /** The runs of all inputs, each once. */
  public Runs read() {
    RunsBuilder builder = readWithout(Set.of());
    Runs all = builder.build();
    if (all.size() == 0) {
      List<String> names = inputs.values().stream().flatMap(List::stream).map(Input::name).toList();
      throw TraceException.input(
          "Found no runs in " + Words.list(names, 3) + "." + FoldedNote.reason(all.notes()));
    }
    if (all.metrics().isEmpty()) {
      return all;
    }
    Copies copies = new Copies(all, builder.exports());
    Set<String> files = new TreeSet<>(copies.wholeFiles);
    files.retainAll(
        inputs.values().stream()
            .flatMap(List::stream)
            .flatMap(input -> input.files().stream())
            .map(Source::name)
            .collect(Collectors.toSet()));
    if (files.isEmpty()) {
      return without(all, copies);
    }
    // A copy also bears on the roles that are guessed, so the rest are read again without it.
    Runs rest = readWithout(files).build().from(all.origins());
    return without(rest, new Copies(rest, builder.exports()))
        .noting(files.stream().map(file -> Copies.REPEATED.at("all of " + file)).toList());
  }

  private RunsBuilder readWithout(Set<String> files) {
    RunsBuilder builder = new RunsBuilder();
    inputs.values().forEach(own -> own.forEach(input -> input.notes().forEach(builder::note)));
    inputs.forEach(
        (format, own) ->
            format.read(
                own.stream().flatMap(input -> input.without(files).stream()).toList(), builder));
    return builder;
  }

  private static Runs without(Runs all, Copies found) {
    Runs runs = found.doubts.isEmpty() ? all : all.noting(found.doubts);
    BitSet copies = found.rows;
    if (copies.isEmpty()) {
      return runs;
    }
    String place =
        "%s, such as %s of %s"
            .formatted(
                Words.count(copies.cardinality(), "run"),
                runs.id(copies.nextSetBit(0)),
                runs.details(copies.nextSetBit(0)).file());
    int[] kept = IntStream.range(0, runs.size()).filter(row -> !copies.get(row)).toArray();
    return runs.select(kept, note -> true).noting(List.of(Copies.REPEATED.at(place)));
  }
}
