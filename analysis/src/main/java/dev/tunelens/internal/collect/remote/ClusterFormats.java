package dev.tunelens.internal.collect.remote;

import dev.tunelens.TraceException;
import dev.tunelens.internal.load.dml.DmlTraces;
import dev.tunelens.internal.load.events.EventLogs;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.input.Intake;
import dev.tunelens.internal.load.input.RunFormat;
import dev.tunelens.internal.load.input.Workers;
import dev.tunelens.internal.model.runs.Runs;
import java.util.List;

/** The formats that are big enough to need a cluster, read with its workers. */
public final class ClusterFormats {
  private ClusterFormats() {}

  public static Runs read(List<Input> inputs, Workers workers) {
    List<RunFormat> formats = List.of(new DmlTraces(workers), new EventLogs(workers));
    Intake intake = new Intake();
    for (Input input : inputs) {
      RunFormat format =
          formats.stream()
              .filter(one -> one.recognizes(input))
              .findFirst()
              .orElseThrow(
                  () ->
                      TraceException.input(
                          "Cannot read "
                              + input.name()
                              + " on a cluster: it holds neither event logs nor whole sweep folders. Read other formats without --master."));
      intake.add(input, format);
    }
    return intake.read();
  }
}
