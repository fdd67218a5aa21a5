package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tunelens.internal.InputKinds;
import dev.tunelens.internal.analyses.Analysis;
import dev.tunelens.internal.analyses.report.Digest;
import dev.tunelens.internal.collect.PlanSpec;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.testing.OnRecord;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The names that users' scripts rest on. */
class SurfaceTest {
  /** Their tables also have columns that a format or a flag names. @ stands for the samples. */
  private static final List<String> COMMANDS =
      List.of(
          "runs @spark/MLlib",
          "runs @spark/event-logs",
          "recommend @mllib --where method=KM --where sweep=joint -m cost --price-per-core-hour 1");

  private static final List<AnalysisSpec> ANALYSES =
      Stream.concat(
              InputKinds.ALL.stream()
                  .flatMap(kind -> kind.analyses().get().stream())
                  .map(Analysis::spec),
              Stream.of(PlanSpec.ANALYSIS, Digest.ANALYSIS))
          .toList();

  private static final Pattern NOTE =
      Pattern.compile(
          "(?:NoteEntry\\.info|NoteEntry\\.doubt|NoteEntry\\.warning|new Damage)\\(\\s*\"([a-z-]+)\"");

  private static final Map<String, JsonNode> ANSWERS = new LinkedHashMap<>();

  @BeforeAll
  static void ask() throws IOException {
    String samples = SharedData.checkout().resolve("sample-traces") + "/";
    for (String command : COMMANDS) {
      Invocation run =
          Invocation.of(
              Stream.of((command + " --format json").split(" "))
                  .map(word -> word.replace("@", samples))
                  .toArray());
      assertThat(run.code()).as(run.err()).isZero();
      ANSWERS.put(command, new ObjectMapper().readTree(run.out()));
    }
  }

  @Test
  void verbsAndFlagsAreThoseOnRecord() throws IOException {
    Set<String> flags = new TreeSet<>();
    Main.whole()
        .getSubcommands()
        .forEach(
            (verb, command) ->
                command
                    .getCommandSpec()
                    .options()
                    .forEach(
                        flag ->
                            Stream.of(flag.names()).forEach(name -> flags.add(verb + " " + name))));
    OnRecord.holds("flags.txt", flags);
  }

  @Test
  void tablesAndColumnsAreThoseOnRecord() throws IOException {
    Set<String> columns = new TreeSet<>();
    Set<String> context =
        Set.of("library", "cluster", "dataset", "method", "workload", "sweep", "app_name");
    ANSWERS.forEach(
        (command, answer) -> {
          String verb = command.substring(0, command.indexOf(' '));
          for (Map.Entry<String, JsonNode> table : answer.get("tables").properties()) {
            for (JsonNode column : table.getValue().get("columns")) {
              String name = column.get("name").asText();
              if (verb.equals("runs") || !context.contains(name)) {
                columns.add(
                    String.join(" ", verb, table.getKey(), name, column.path("unit").asText(""))
                        .strip());
              }
            }
          }
        });
    for (AnalysisSpec analysis : ANALYSES) {
      for (TableSpec table : analysis.tables()) {
        assertThat(table.columns()).extracting(Column::name).doesNotHaveDuplicates();
        for (Column<?> column : table.columns()) {
          String unit = Objects.toString(column.unit().label(), "");
          columns.add(String.join(" ", analysis.id(), table.name(), column.name(), unit).strip());
        }
      }
    }
    OnRecord.holds("columns.txt", columns);
  }

  @Test
  void everyVerbWithTablesIsDeclared() {
    assertThat(ANALYSES)
        .extracting(AnalysisSpec::id)
        .containsAll(
            Main.whole().getSubcommands().keySet().stream()
                .filter(verb -> !verb.equals("shell"))
                .toList());
  }

  @Test
  void codesAreThoseOnRecordAndNotesAreDocumented() throws IOException {
    String source = text("analysis/src/main/java") + text("reports/src/main/java");
    String manual = Files.readString(SharedData.checkout().resolve("docs/reference/notes.md"));
    Set<String> notes = new TreeSet<>();
    NOTE.matcher(source).results().forEach(found -> notes.add(found.group(1)));
    // Some codes reach their note through a constant or a parameter.
    for (String row : manual.lines().filter(line -> line.startsWith("| `")).toList()) {
      Pattern.compile("`([a-z-]+)`")
          .matcher(row.substring(0, row.indexOf(" |")))
          .results()
          .map(found -> found.group(1))
          .filter(code -> source.contains('"' + code + '"'))
          .forEach(notes::add);
    }
    Set<String> codes = new TreeSet<>();
    ANALYSES.forEach(
        analysis -> analysis.codes().forEach(code -> codes.add("takeaway " + code.name())));
    notes.forEach(code -> codes.add("note " + code));
    OnRecord.holds("codes.txt", codes);
    assertThat(notes.stream().filter(code -> !manual.contains("`" + code + "`"))).isEmpty();
  }

  @Test
  void theRehearsalForAppCdsRuns(@TempDir Path scratch) {
    Path samples = SharedData.checkout().resolve("sample-traces");
    assertThat(CdsTraining.COMMANDS)
        .allMatch(command -> CdsTraining.run(command, samples, scratch) == 0);
  }

  private static String text(String folder) throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(SharedData.checkout().resolve(folder))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        all.append(Files.readString(file));
      }
    }
    return all.toString();
  }
}
