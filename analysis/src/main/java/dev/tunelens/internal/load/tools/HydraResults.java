package dev.tunelens.internal.load.tools;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.RecordTable;
import dev.tunelens.internal.load.rawtable.TableFile;
import dev.tunelens.internal.load.tables.LoggedRun;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The results that a script left in its Hydra job's folder. */
final class HydraResults {
  private static final Pattern RESULTS =
      Pattern.compile(
          "(?i).*(metric|result|score|eval|summary|stats|history|output|log).*\\.(json|jsonl|csv|ya?ml)");
  private static final Pattern DATA =
      Pattern.compile("(?i)(?!.*(config|param|args|token|vocab)).*\\.json");

  private HydraResults() {}

  static boolean isNamedSo(String name) {
    return RESULTS.matcher(name).matches() || DATA.matcher(name).matches();
  }

  /** Whether the job is a search of its own, with a table of runs or a folder for each. */
  static boolean holdsRuns(Path job) {
    List<Source> files = Folders.below(job);
    return files.stream().filter(file -> file.name().endsWith("hparams.yaml")).count() > 2
        || files.stream()
            .filter(
                file -> file.name().endsWith(".csv") && Folders.of(file).equals(Optional.of(job)))
            .map(file -> new ListedFile(file, true))
            .anyMatch(
                file ->
                    file.head().lines().count() > 2
                        && !file.hasColumns("step")
                        && !file.hasColumns("epoch"));
  }

  static void read(Path job, LoggedRun run, Map<String, String> config, Consumer<NoteEntry> notes) {
    List<Source> files = Folders.below(job);
    Map<String, RawTable> tables = new LinkedHashMap<>();
    for (Source file : files) {
      Path path = file.path().orElseThrow();
      String name = Folders.name(path);
      if (RESULTS.matcher(name).matches()
          || (DATA.matcher(name).matches() && Folders.parent(path).equals(job))) {
        try {
          RawTable table = name.matches("(?i).*\\.ya?ml") ? row(file) : TableFile.read(file, notes);
          // Several rows that are not steps are predictions or the like.
          if (table.size() == 1 || StepLog.steps(table).isPresent()) {
            tables.put(job.relativize(path).toString().replace(File.separatorChar, '/'), table);
          }
        } catch (DamagedFile e) {
          notes.accept(e.note());
        }
      }
    }
    StepLog log = new StepLog();
    tables.forEach(
        (path, table) ->
            log.add(
                table,
                name ->
                    isShared(name, tables.values())
                        ? path.replaceFirst("\\.\\w+$", "/") + name
                        : name));
    log.writeTo(run);
    if (run.metrics.isEmpty()) {
      EventFile.writeAll(files.stream().filter(EventFile::isNamedSo).toList(), job, run, notes);
    }
    // Scripts often save their settings with their results.
    run.metrics
        .entrySet()
        .removeIf(
            metric ->
                Stream.of(metric.getKey(), metric.getKey().replaceFirst("^[^./]*[./]", ""))
                    .anyMatch(
                        key ->
                            Documents.number(config.getOrDefault(key, "")) == metric.getValue()));
  }

  /** As accuracy is by train_metrics.json and test_metrics.json. */
  private static boolean isShared(String name, Collection<RawTable> tables) {
    return tables.stream().filter(table -> table.names().contains(name)).count() > 1;
  }

  private static RawTable row(Source yaml) throws DamagedFile {
    RecordTable table = new RecordTable();
    table.add(Documents.cells(YamlTree.read(yaml)), new RawTable.Place(yaml.name(), 0));
    return table.build();
  }
}
