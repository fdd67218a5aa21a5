package dev.tunelens.internal.findings.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.Study;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextTableTest {
  private static List<String> column(Column<Object> column, Object... values) {
    TableSpec<Object> spec = new TableSpec<>("t").with(column, value -> value);
    TableBuilder<Object> rows = new TableBuilder<>(spec, List.of());
    Stream.of(values).forEach(value -> rows.add(Map.of(), value));
    ResultTable table = rows.build();
    TextTable text = new TextTable(table, table.rows(), 40, false);
    return table.rows().stream().map(row -> text.line(row).strip()).toList();
  }

  @Test
  void aColumnHasOneUnitWhileThatIsReadable() {
    Column<Object> wait = Column.of("wait", Column.Type.NUMBER, Unit.SECONDS, Rank.ESSENTIAL);
    // Each over 60, to three digits.
    assertThat(column(wait, 1170.0, 504.0, 21.6, 0.0))
        .containsExactly("19.5 min", "8.4 min", "0.36 min", "0 min");
    // These are nine powers of ten apart.
    assertThat(column(wait, 0.002, 3_600_000.0)).containsExactly("2 ms", "1,000 h");
  }

  @Test
  void anIntervalKeepsBothEndsOrNeither() {
    TableSpec<Double> spec = new TableSpec<>("t");
    spec.fraction("gain", Rank.ESSENTIAL, gain -> gain);
    spec.fraction("gain_low", Rank.DETAIL, gain -> gain - 0.1);
    spec.fraction("gain_high", Rank.DETAIL, gain -> gain + 0.1);
    TableBuilder<Double> rows = new TableBuilder<>(spec, List.of());
    rows.add(Map.of(), 0.2);
    ResultTable table = rows.build();
    // With their gaps the columns take 6, 10 and 11 cells.
    assertThat(new TextTable(table, table.rows(), 27, false).omitted()).isEmpty();
    assertThat(new TextTable(table, table.rows(), 26, false).omitted())
        .containsExactly("gain_low", "gain_high");
  }

  @Test
  void namesThatDifferOnlyInTheMiddleStayApart() {
    String name = "spark.blacklist.settings.%s.then.a.long.stretch.%s.maxFailedTasksPerExecutor";
    List<String> shown =
        column(
            Column.of("name", Column.Type.TEXT, Unit.NONE, Rank.ESSENTIAL),
            name.formatted("stage", "a"),
            name.formatted("stage", "b"),
            name.formatted("task", "a"));
    assertThat(shown).doesNotHaveDuplicates().allMatch(text -> text.length() <= 38);
    assertThat(shown.get(2)).contains("task");
  }

  @Test
  void aChosenMetricShowsAmongManyNearlyEmptyColumns() {
    // The file's fourth run has an accuracy of 0.7759.
    Study study = Study.read(SharedData.path("run-tables/mlflow/wide-and-sparse.csv"));
    String text = Rows.text(study.runs("accuracy"), "text");
    assertThat(text.lines().limit(20)).noneMatch(String::isBlank);
    assertThat(text).contains("0.7759");
    assertThat(text.lines().findFirst().orElseThrow()).contains("accuracy");
  }
}
