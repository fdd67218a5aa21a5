package dev.tunelens.internal.load.tools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.runs.SearchRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hydra's job folders. Settings are in {@code .hydra}; results are the script's own files. */
final class Hydra implements ToolReader {
  private static final String SWEEP = "multirun.yaml";
  private static final String OVERRIDES = ".hydra/overrides.yaml";
  private static final int JOB_DEPTH = 8;
  private static final Pattern OVERRIDE = Pattern.compile("(?s)\\+{0,2}([^=]+)=(.*)");
  private static final Pattern INTERVAL =
      Pattern.compile(".*\\binterval\\(([^,()]+),([^,()]+)\\).*");

  @Override
  public String name() {
    return "hydra";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    Path folder = file.source.path().map(Folders::parent).orElse(null);
    if (folder == null) {
      return List.of();
    }
    if (file.name.equals(SWEEP)) {
      return jobs(folder);
    }
    if (file.named) {
      return folder.endsWith(".hydra")
          ? Folders.file(Folders.parent(folder), OVERRIDES).stream().toList()
          : List.of();
    }
    // A folder's listing leaves out .hydra, so a job is found by its log or its results.
    return file.name.endsWith(".log") || HydraResults.isNamedSo(file.name)
        ? Folders.file(folder, OVERRIDES).filter(job -> !HydraResults.holdsRuns(folder)).stream()
            .toList()
        : List.of();
  }

  private static List<Source> jobs(Path sweep) {
    try (Stream<Path> paths =
        Files.find(sweep, JOB_DEPTH, (path, attributes) -> path.endsWith(OVERRIDES))) {
      return paths.map(Path::normalize).map(Source::of).toList();
    } catch (IOException | UncheckedIOException e) {
      // The listing of the input reports what cannot be opened.
      return List.of();
    }
  }

  private static Path job(Source overrides) {
    return Folders.parent(Folders.of(overrides).orElseThrow());
  }

  @Override
  public Optional<Path> folder(Source main) {
    return Optional.of(job(main));
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    Map<LoggedRun, Map<String, String>> configs = new HashMap<>();
    Map<Path, Map<String, SearchRange>> ranges = new HashMap<>();
    List<LoggedRun> runs =
        ToolReader.each(
            files.stream().sorted(Comparator.comparing(Hydra::job, Folders.IN_ORDER)).toList(),
            notes,
            file -> {
              LoggedRun run = overridden(file);
              Optional<Source> config = Folders.beside(file, "config.yaml");
              Map<String, String> whole =
                  config.isEmpty() ? Map.of() : Documents.cells(YamlTree.read(config.get()));
              configs.put(run, whole);
              Optional<Path> sweep =
                  Stream.iterate(job(file), Folders::parent)
                      .limit(JOB_DEPTH)
                      .filter(own -> Folders.file(own, SWEEP).isPresent())
                      .findFirst();
              // Single runs are filed by day, which makes no study.
              run.study = sweep.map(Path::toString).orElse("single runs");
              if (sweep.isPresent()) {
                long number =
                    Folders.name(job(file)).matches("\\d+") ? Folders.number(job(file)) : -1;
                run.details =
                    run.details
                        .numbered(number)
                        .sampledFrom(
                            ranges.computeIfAbsent(sweep.get(), own -> ranges(own, notes)));
              }
              HydraResults.read(job(file), run, whole, notes);
              return List.of(run);
            });
    addDefaults(runs, configs);
    if (!runs.isEmpty() && runs.stream().allMatch(run -> run.metrics.isEmpty())) {
      notes.accept(
          NoteCode.RESULTS_UNRECORDED.note(
              "Hydra saves no results, and the jobs' folders hold none. Have the script write metrics.json in each, or add a table of results with --join."));
    }
    return runs;
  }

  private static LoggedRun overridden(Source overrides) throws DamagedFile {
    LoggedRun run = Folders.run(job(overrides), overrides);
    for (String override : Documents.texts(YamlTree.read(overrides))) {
      Matcher parts = OVERRIDE.matcher(override);
      if (override.startsWith("~")) {
        run.settings.put(override.substring(1).replaceFirst("=.*", ""), "None");
      } else if (parts.matches()) {
        run.settings.put(parts.group(1), value(parts.group(2)));
      }
    }
    return run;
  }

  private static String value(String text) {
    return text.strip().equals("null")
        ? "None"
        : text.strip().replaceFirst("(?s)^(['\"])(.*)\\1$", "$2");
  }

  /**
   * Adds from the full configuration what other jobs override, and what differs between jobs with
   * the same overrides. The rest of it only expands the choice of a group.
   */
  private static void addDefaults(
      List<LoggedRun> runs, Map<LoggedRun, Map<String, String>> configs) {
    Set<String> keys = new LinkedHashSet<>();
    Map<Map<String, String>, Map<String, String>> first = new HashMap<>();
    for (LoggedRun run : runs) {
      keys.addAll(run.settings.keySet());
      Map<String, String> own = configs.getOrDefault(run, Map.of());
      Map<String, String> twin = first.computeIfAbsent(Map.copyOf(run.settings), same -> own);
      own.keySet().stream()
          .filter(key -> !Objects.equals(own.get(key), twin.get(key)))
          .forEach(keys::add);
    }
    for (LoggedRun run : runs) {
      Map<String, String> own = configs.getOrDefault(run, Map.of());
      keys.stream()
          .filter(own::containsKey)
          .forEach(key -> run.settings.putIfAbsent(key, own.get(key)));
    }
  }

  private static Map<String, SearchRange> ranges(Path sweep, Consumer<NoteEntry> notes) {
    Map<String, SearchRange> ranges = new HashMap<>();
    try {
      JsonNode hydra = YamlTree.read(Source.of(sweep.resolve(SWEEP))).path("hydra");
      Map<String, String> swept = Documents.cells(hydra.at("/sweeper/params"));
      for (String override : Documents.texts(hydra.at("/overrides/task"))) {
        Matcher parts = OVERRIDE.matcher(override);
        if (parts.matches()) {
          swept.put(parts.group(1), parts.group(2));
        }
      }
      swept.forEach(
          (name, text) -> range(text).ifPresent(range -> ranges.put(name.replace("+", ""), range)));
    } catch (DamagedFile e) {
      notes.accept(e.note());
    }
    return ranges;
  }

  /** Reads {@code a,b}, {@code choice(a,b)} and {@code tag(log, interval(1e-4, 1))}. */
  private static Optional<SearchRange> range(String text) {
    Matcher interval = INTERVAL.matcher(text);
    if (interval.matches()) {
      double low = Documents.number(interval.group(1).strip());
      double high = Documents.number(interval.group(2).strip());
      boolean log = text.contains("log");
      return Optional.of(
              text.contains("int(")
                  ? SearchRange.ofIntegers(low, high, log, 1)
                  : SearchRange.ofReals(low, high, log, 0))
          .filter(range -> low < high);
    }
    String list = text.replaceFirst("^choice\\((.*)\\)$", "$1");
    return list.contains(",") && !list.matches("(?s).*[\\[({'\"\\\\].*")
        ? Optional.of(
            SearchRange.ofChoices(Stream.of(list.split(",", -1)).map(Hydra::value).toList()))
        : Optional.empty();
  }
}
