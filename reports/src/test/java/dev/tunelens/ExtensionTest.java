package dev.tunelens;

import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.internal.InputKind;
import dev.tunelens.internal.InputKinds;
import dev.tunelens.internal.analyses.Analysis;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Provenance;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.load.RunLoader;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.input.Loader;
import dev.tunelens.internal.load.input.RunFormat;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A format, an analysis and a kind of input each take their own code, and one list entry. */
class ExtensionTest {
  private static final InputKind<Runs, AnalysisInput> RUNS = InputKinds.RUNS;
  private static final Column<Long> ITEMS =
      Column.of("items", Column.Type.INTEGER, Unit.COUNT, ESSENTIAL);
  private static final TableSpec<Long> TABLE =
      new TableSpec<Long>("tally").with(ITEMS, items -> items);
  private static final AnalysisSpec TALLY = new AnalysisSpec("tally", TABLE);
  private static final TakeawayCode TALLIED = TALLY.takeaway("tallied", Topic.WASTE);

  @TempDir Path folder;

  /** A file named *.toy is one run, which took a second for each of its bytes. */
  private static final class ToyFormat implements RunFormat {
    @Override
    public String name() {
      return "toy";
    }

    @Override
    public String description() {
      return "a toy";
    }

    @Override
    public boolean recognizes(Input input) {
      return input.name().endsWith(".toy");
    }

    @Override
    public void read(List<Input> inputs, RunsBuilder runs) {
      Field metric = Field.metric("toy_time", Unit.SECONDS, Better.LOW);
      for (Input input : inputs) {
        runs.set(runs.add(Status.FINISHED), metric, (double) input.files().get(0).size());
        runs.origin(input.origin(name(), input.files(), List.of()));
      }
    }
  }

  /** Files named *.pile, of which only the sizes are kept. */
  private static final class PileLoader implements Loader<Long> {
    @Override
    public List<String> formats() {
      return List.of("pile");
    }

    @Override
    public boolean recognizes(Input input) {
      return input.name().endsWith(".pile");
    }

    @Override
    public Long read(List<Input> inputs, String format) {
      return inputs.get(0).files().get(0).size();
    }
  }

  @Test
  void aFormat() throws IOException {
    RunLoader loader = new RunLoader(with(new ToyFormat(), RunLoader.FORMATS));
    var runs = new InputKind<>("runs", "", loader, RUNS.withDefaults(), RUNS.analyses());
    assertThat(page(List.of(runs), "one.toy", "12345")).contains("Read 1 run", "toy_time");
  }

  @Test
  void anAnalysis() throws IOException {
    Analysis<AnalysisInput> toy =
        Analysis.of(TALLY, asked -> true, (asked, names) -> tally(asked.runs().size()));
    List<Analysis<AnalysisInput>> analyses =
        Stream.concat(RUNS.analyses().get().stream(), Stream.of(toy)).toList();
    var runs = new InputKind<>("runs", "", RUNS.loader(), RUNS.withDefaults(), () -> analyses);
    assertThat(page(List.of(runs), "runs.csv", "lr,loss\n0.1,2\n0.2,3\n"))
        .contains("Read 2 runs", "There are 2 items.", "The table tally");
  }

  @Test
  void aKindOfInput() throws IOException {
    Analysis<Long> toy = Analysis.of(TALLY, size -> true, (size, names) -> tally(size));
    InputKind<Long, Long> piles =
        new InputKind<>("piles", "a pile.", new PileLoader(), size -> size, () -> List.of(toy));
    assertThat(page(with(piles, InputKinds.ALL), "one.pile", "1234567"))
        .contains("There are 7 items.", "The table tally");
  }

  private static Findings tally(long items) {
    TableBuilder<Long> rows = new TableBuilder<>(TABLE, List.of());
    rows.add(Map.of(), items);
    ResultTable table = rows.build();
    CitedTakeaway takeaway =
        CitedTakeaway.citing(TALLIED, "There are " + items + " items.", table.rows());
    return new Findings(
        TALLY,
        List.of(table),
        List.of(),
        List.of(takeaway),
        Map.of(),
        new Provenance(List.of(), Map.of(), 1));
  }

  private static <T> List<T> with(T entry, List<T> list) {
    return Stream.concat(Stream.of(entry), list.stream()).toList();
  }

  private String page(List<InputKind<?, ?>> kinds, String name, String content) throws IOException {
    Input input = Input.of(Files.writeString(folder.resolve(name), content).toString());
    Report report = Report.of(new Inputs(kinds, List.of(input), null));
    return Files.readString(report.write(folder.resolve("report.html").toString()));
  }
}
