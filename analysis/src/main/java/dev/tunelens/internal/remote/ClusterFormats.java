package dev.tunelens.internal.remote;

import dev.tunelens.internal.base.FoldedNotice;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.dml.DmlTraces;
import dev.tunelens.internal.events.EventLogs;
import dev.tunelens.internal.input.Input;
import dev.tunelens.internal.input.RunFormat;
import dev.tunelens.internal.input.Workers;
import dev.tunelens.internal.model.Runs;
import dev.tunelens.internal.model.RunsBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The formats that are big enough to need a cluster, read with its workers. */
public final class ClusterFormats {
  private ClusterFormats() {}

  public static Runs read(List<Input> inputs, Workers workers) {
    List<RunFormat> formats = List.of(new DmlTraces(workers), new EventLogs(workers));
    RunsBuilder builder = new RunsBuilder();
    Map<RunFormat, List<Input>> byFormat = new LinkedHashMap<>();
    for (Input input : inputs) {
      input.notices().forEach(builder::note);
      RunFormat format =
          formats.stream()
              .filter(one -> one.recognizes(input))
              .findFirst()
              .orElseThrow(
                  () ->
                      Refusal.input(
                          "Cannot read "
                              + input.name()
                              + " on a cluster: it holds neither event logs nor whole sweep folders. Read other formats without --master."));
      byFormat.computeIfAbsent(format, one -> new ArrayList<>()).add(input);
    }
    byFormat.forEach((format, own) -> format.read(own, builder));
    Runs runs = builder.build();
    if (runs.size() == 0) {
      throw Refusal.input(
          "Found no runs in "
              + Words.list(inputs.stream().map(Input::name).toList(), 3)
              + "."
              + FoldedNotice.fold(runs.notices()).stream()
                  .findFirst()
                  .map(note -> " " + note.text())
                  .orElse(""));
    }
    return runs;
  }
}
