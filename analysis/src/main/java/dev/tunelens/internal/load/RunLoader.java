package dev.tunelens.internal.load;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.dml.DmlTraces;
import dev.tunelens.internal.load.events.EventLogs;
import dev.tunelens.internal.load.events.LogDepth;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.input.Intake;
import dev.tunelens.internal.load.input.Loader;
import dev.tunelens.internal.load.input.RunFormat;
import dev.tunelens.internal.load.input.Workers;
import dev.tunelens.internal.load.pollux.PolluxTraces;
import dev.tunelens.internal.load.saved.SavedStudy;
import dev.tunelens.internal.load.stores.Stores;
import dev.tunelens.internal.load.tables.RunTables;
import dev.tunelens.internal.load.tools.ToolFiles;
import dev.tunelens.internal.model.runs.Applications;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.UnitColumn;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads inputs of any format into one table of runs. */
public final class RunLoader implements Loader<Runs> {
  /** In the order in which they are asked. */
  public static final List<RunFormat> FORMATS =
      List.of(
          new DmlTraces(Workers.LOCAL),
          new PolluxTraces(),
          new SavedStudy(),
          Stores.any(),
          new EventLogs(Workers.LOCAL),
          ToolFiles.any(),
          RunTables.any());

  private final List<RunFormat> formats;

  public RunLoader(List<RunFormat> formats) {
    this.formats = formats;
  }

  /** The usual formats, with event logs read to this depth. */
  public static RunLoader reading(LogDepth depth) {
    return new RunLoader(
        FORMATS.stream()
            .map(
                format ->
                    format instanceof EventLogs ? new EventLogs(Workers.LOCAL, depth) : format)
            .toList());
  }

  @Override
  public List<String> formats() {
    return byName().map(RunFormat::name).distinct().toList();
  }

  private Stream<RunFormat> byName() {
    return formats.stream().flatMap(format -> format.variants().stream());
  }

  @Override
  public boolean recognizes(Input input) {
    return formats.stream().anyMatch(format -> format.recognizes(input));
  }

  @Override
  public Runs read(List<Input> inputs, @Nullable String formatName) {
    List<RunFormat> candidates = formatName == null ? formats : named(formatName);
    Intake intake = new Intake();
    for (Input input : inputs) {
      RunFormat format =
          candidates.stream()
              .filter(f -> f.recognizes(input))
              .findFirst()
              .orElseThrow(() -> unknown(input, formatName == null ? List.of() : candidates));
      intake.add(input, format);
    }
    Runs read = intake.read();
    Runs runs = UnitColumn.convert(read, read);
    // A setting may be the same throughout each saved study, and differ between them.
    int batches =
        runs.origins().stream()
            .filter(origin -> !origin.applications().isEmpty())
            .mapToInt(origin -> origin.format().equals("study") ? origin.count() : 1)
            .sum();
    return batches > 1 ? Applications.withVaryingSettings(runs) : runs;
  }

  /** A tool's name stands for its stores and for its exports. */
  private List<RunFormat> named(String name) {
    List<RunFormat> named =
        byName().filter(format -> format.name().equalsIgnoreCase(name)).toList();
    if (named.isEmpty()) {
      throw NearMatches.unknown("input format", name, formats());
    }
    return named;
  }

  private static TraceException unknown(Input input, List<RunFormat> named) {
    String start = "Cannot read " + input.name() + ": ";
    if (input.server().isPresent()) {
      return TraceException.usage(
          start + "a database is read only as optuna or mlflow. Leave out --from.");
    }
    if (input.files().isEmpty()) {
      return TraceException.input(start + "the folder is empty. Name a folder that holds runs.");
    }
    try {
      byte[] head = input.files().get(0).head();
      if (Source.isLfsPointer(head)) {
        return TraceException.input(
            start + "it holds a Git LFS pointer, not the data. " + DamagedFile.LFS_REMEDY);
      }
      if (head.length == 0 && !input.isFolder()) {
        return TraceException.input(start + "it is empty.");
      }
    } catch (IOException e) {
      return TraceException.input(start + Words.cause(e) + ".", e);
    }
    if (named.isEmpty() && input.name().matches("(?is).*\\.[ct]sv")) {
      return TraceException.input(
          start
              + "none of its lines is a header that fits most of its rows. Give it one header, and remove any other text.");
    }
    String remedy =
        named.isEmpty()
            ? RunFormat.KNOWN
            : "Expected "
                + named.stream().map(RunFormat::description).collect(Collectors.joining(", or "))
                + ".";
    return TraceException.input(start + "its format is not recognised. " + remedy);
  }
}
