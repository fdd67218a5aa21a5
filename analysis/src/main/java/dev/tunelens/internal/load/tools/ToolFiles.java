package dev.tunelens.internal.load.tools;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.input.RunFormat;
import dev.tunelens.internal.load.tables.LoggedRuns;
import dev.tunelens.internal.model.runs.RunsBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the results of tuners, training loops and benchmark harnesses, in files or folders. */
public final class ToolFiles implements RunFormat {
  /** A tool comes before those whose files its folders may hold. */
  private static final List<ToolReader> ALL =
      List.of(
          new KerasTuner(),
          new Smac(),
          new Jmh(),
          new Hyperfine(),
          new GoBench(),
          new GoogleBenchmark(),
          new PytestBenchmark(),
          new HiBench(),
          new AxSnapshot(),
          new Hydra(),
          new HuggingFace(),
          new Lightning(),
          new Ultralytics(),
          new TensorBoard());

  private static final Pattern DATA =
      Pattern.compile("(?is).*(\\.(csv|json|ndjson|ya?ml)|tfevents.*)");
  private static final List<String> SIDE_FILES =
      List.of(
          "args.yaml",
          "config.yaml",
          "hparams.yaml",
          "multirun.yaml",
          "configspace.json",
          "oracle.json",
          "scenario.json",
          "metrics.csv");
  private static final Pattern TABLE = Pattern.compile("(?is).*\\.(csv|tsv|parquet|xlsx)(\\.gz)?");
  private static final Pattern RESULTS =
      Pattern.compile("(?is).*\\.(json|jsonl|ndjson|db|sqlite3?)(\\.gz)?|meta\\.yaml");

  private final List<ToolReader> tools;

  private ToolFiles(List<ToolReader> tools) {
    this.tools = tools;
  }

  /** Reads each file as what its content shows it to be. */
  public static RunFormat any() {
    return new ToolFiles(ALL);
  }

  @Override
  public List<RunFormat> variants() {
    return tools.stream().<RunFormat>map(tool -> new ToolFiles(List.of(tool))).toList();
  }

  @Override
  public String name() {
    return tools.get(0).name();
  }

  @Override
  public String description() {
    return tools.size() == 1
        ? "the files that %s writes".formatted(name())
        : "the files of a tuner, a training loop or a benchmark harness";
  }

  @Override
  public boolean recognizes(Input input) {
    Search search = new Search(input);
    // Event files lie beside many a table of runs. Without hyperparameters they say less than it.
    boolean curvesOnly =
        tools.size() > 1
            && search.found.keySet().stream().allMatch(tool -> tool instanceof TensorBoard)
            && search.others.stream().anyMatch(file -> TABLE.matcher(file.name).matches())
            && search.found.values().stream()
                .flatMap(List::stream)
                .noneMatch(EventFile::startsSession);
    return !search.found.isEmpty() && !curvesOnly;
  }

  @Override
  public void read(List<Input> inputs, RunsBuilder runs) {
    Map<ToolReader, List<Source>> files = new LinkedHashMap<>();
    Set<Object> seen = new HashSet<>();
    for (Input input : inputs) {
      Search search = new Search(input);
      search.found.forEach(
          (tool, own) ->
              own.stream()
                  .filter(file -> seen.add(Input.identity(file)))
                  .forEach(files.computeIfAbsent(tool, key -> new ArrayList<>())::add));
      for (ListedFile file : search.others) {
        if (TABLE.matcher(file.name).matches() || RESULTS.matcher(file.name).matches()) {
          runs.note(
              NoteCode.FILE_SKIPPED
                  .note(
                      "A file is no part of the format that its folder was read as. If it holds runs, name it as an input of its own.")
                  .at(file.source.name()));
        }
      }
      String names =
          search.found.keySet().stream().map(ToolReader::name).collect(Collectors.joining(", "));
      runs.origin(
          input
              .origin(
                  names, search.found.values().stream().flatMap(List::stream).toList(), List.of())
              .protecting(search.sideFiles(input)));
    }
    files.forEach(
        (tool, own) -> {
          LoggedRuns logged = new LoggedRuns(runs);
          tool.read(own, runs::note).forEach(logged::add);
          logged.finish(files.size() > 1 ? tool.name() : "");
        });
  }

  /** The main files of each tool in one input, and the files that are no tool's. */
  private final class Search {
    final Map<ToolReader, List<Source>> found = new LinkedHashMap<>();
    final List<ListedFile> others = new ArrayList<>();

    Search(Input input) {
      boolean named = !input.isFolder();
      input.files().forEach(file -> others.add(new ListedFile(file, named)));
      Set<Path> tracked = tools.size() > 1 ? trackedFolders() : Set.of();
      for (ToolReader tool : tools) {
        Map<Object, Source> own = new LinkedHashMap<>();
        Set<ListedFile> taken = new HashSet<>();
        for (ListedFile file : others) {
          if (!isBelow(file, tracked)) {
            for (Source main : tool.mainFiles(file)) {
              own.putIfAbsent(Input.identity(main), main);
              taken.add(file);
            }
          }
        }
        if (!own.isEmpty()) {
          found.put(tool, List.copyOf(own.values()));
          Set<Path> folders = new HashSet<>();
          own.values()
              .forEach(main -> tool.folder(main).map(ToolFiles::absolute).ifPresent(folders::add));
          // A table in the very folder that the user named is never passed over in silence.
          others.removeIf(
              file -> taken.contains(file) || (isBelow(file, folders) && !isTopTable(file, input)));
        }
      }
    }

    /** What the readers may open beside the main files. */
    List<Path> sideFiles(Input input) {
      Set<Source> foreign = others.stream().map(file -> file.source).collect(Collectors.toSet());
      Stream<Path> listed =
          input.files().stream()
              .filter(file -> !foreign.contains(file) && DATA.matcher(file.name()).matches())
              .flatMap(file -> file.path().stream());
      Stream<Path> near =
          found.values().stream()
              .flatMap(List::stream)
              .flatMap(main -> Folders.of(main).stream())
              .flatMap(folder -> Stream.iterate(folder, Folders::parent).limit(3))
              .distinct()
              .flatMap(folder -> SIDE_FILES.stream().map(folder::resolve))
              .filter(Files::isRegularFile);
      return Stream.concat(listed, near).toList();
    }

    /** The runs of MLflow and Ray Tune, which keep other tools' files as artifacts. */
    private Set<Path> trackedFolders() {
      return others.stream()
          .filter(
              file ->
                  (file.name.equals("meta.yaml")
                          && Folders.of(file.source)
                              .filter(run -> Files.isDirectory(run.resolve("params")))
                              .isPresent())
                      || (file.name.equals("params.json")
                          && Folders.beside(file.source, "result.json").isPresent()))
          .flatMap(file -> Folders.of(file.source).stream())
          .map(ToolFiles::absolute)
          .collect(Collectors.toSet());
    }
  }

  private static boolean isTopTable(ListedFile file, Input input) {
    return TABLE.matcher(file.name).matches()
        && Folders.of(file.source)
            .map(ToolFiles::absolute)
            .equals(input.path().map(ToolFiles::absolute));
  }

  private static boolean isBelow(ListedFile file, Set<Path> folders) {
    Path path = folders.isEmpty() ? null : file.source.place().orElse(null);
    while (path != null && !folders.contains(path)) {
      path = path.getParent();
    }
    return path != null;
  }

  private static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }
}
