package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tunelens.internal.InputKinds;
import dev.tunelens.internal.analyses.Analysis;
import dev.tunelens.internal.analyses.report.Digest;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.collect.PlanSpec;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.testing.OnRecord;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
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
      for (TableSpec<?> table : analysis.tables()) {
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
  void codesAreThoseOnRecord() throws IOException {
    Set<String> codes = new TreeSet<>();
    ANALYSES.forEach(
        analysis -> analysis.codes().forEach(code -> codes.add("takeaway " + code.name())));
    Stream.of(NoteCode.values()).forEach(code -> codes.add("note " + code.label()));
    OnRecord.holds("codes.txt", codes);
  }

  @Test
  void theManualsPageOfNotesIsTheCatalogue() throws IOException {
    StringBuilder page = new StringBuilder();
    List<String> titles =
        List.of("the input", "an answer", "interconnects", "job logs", "request logs");
    for (NoteCode.About about : NoteCode.About.values()) {
      page.append(
          "\n## About %s\n\n"
              .formatted(titles.get(List.of(NoteCode.About.values()).indexOf(about))));
      page.append("|Code|Meaning|\n|---|---|\n");
      for (NoteCode code : NoteCode.values()) {
        if (code.about == about) {
          String name = code.kind == NoteEntry.Kind.INFO ? "`%s`" : "**`%s`**";
          page.append("|%s|%s|\n".formatted(name.formatted(code.label()), code.meaning));
        }
      }
    }
    holdsAfterItsIntroduction("notes.md", page);
  }

  @Test
  void theManualsPageOfTablesIsTheirDeclarations() throws IOException {
    StringBuilder page = new StringBuilder();
    Map<List<String>, String> listed = new HashMap<>();
    for (AnalysisSpec analysis : ANALYSES) {
      if (Main.whole().getSubcommands().containsKey(analysis.id())) {
        page.append("\n## %s\n\n".formatted(analysis.id()));
        for (TableSpec<?> table : analysis.tables()) {
          List<String> names = table.columns().stream().map(Column::name).toList();
          String earlier =
              listed.putIfAbsent(names, "`%s` of `%s`".formatted(table.name(), analysis.id()));
          page.append(
              "- **%s**: %s\n"
                  .formatted(
                      table.name(),
                      names.isEmpty()
                          ? "the input's columns"
                          : earlier == null
                              ? "`" + String.join(", ", names) + "`"
                              : "as " + earlier));
        }
      }
    }
    holdsAfterItsIntroduction("tables.md", page);
  }

  private static void holdsAfterItsIntroduction(String name, CharSequence generated)
      throws IOException {
    Path file = SharedData.checkout().resolve("docs/reference").resolve(name);
    String manual = Files.readString(file);
    String page = manual.substring(0, manual.indexOf("\n## ")) + generated;
    if (System.getProperty("update") != null) {
      Files.writeString(file, page);
    }
    assertThat(file).as("%s; rewrite it with -Dupdate", name).hasContent(page);
  }

  @Test
  void theRehearsalForAppCdsRuns(@TempDir Path scratch) {
    Path samples = SharedData.checkout().resolve("sample-traces");
    assertThat(CdsTraining.COMMANDS)
        .allMatch(command -> CdsTraining.run(command, samples, scratch) == 0);
  }
}
