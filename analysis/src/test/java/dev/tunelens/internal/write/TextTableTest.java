package dev.tunelens.internal.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.Study;
import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextTableTest {
  private static List<String> column(Heading heading, Object... values) {
    SheetBuilder rows = new SheetBuilder("t", List.of(), List.of(heading));
    Stream.of(values).forEach(value -> rows.add(Map.of(), value));
    Sheet sheet = rows.build();
    TextTable table = new TextTable(sheet, sheet.rows(), 40);
    return sheet.rows().stream().map(row -> table.line(row).strip()).toList();
  }

  @Test
  void aColumnHasOneUnitWhileThatIsReadable() {
    Heading wait = Heading.number("wait", Unit.SECONDS);
    // Each over 60, to three digits.
    assertThat(column(wait, 1170.0, 504.0, 21.6, 0.0))
        .containsExactly("19.5 min", "8.4 min", "0.36 min", "0 min");
    // These are nine powers of ten apart.
    assertThat(column(wait, 0.002, 3_600_000.0)).containsExactly("2 ms", "1,000 h");
  }

  @Test
  void anIntervalKeepsBothEndsOrNeither() {
    SheetBuilder rows =
        new SheetBuilder(
            "t",
            List.of(),
            List.of(
                Heading.fraction("gain"),
                Heading.fraction("gain_low").ranked(Heading.DETAIL),
                Heading.fraction("gain_high").ranked(Heading.DETAIL)));
    rows.add(Map.of(), 0.2, 0.1, 0.3);
    Sheet sheet = rows.build();
    // With their gaps the columns take 6, 10 and 11 cells.
    assertThat(new TextTable(sheet, sheet.rows(), 27).omitted()).isEmpty();
    assertThat(new TextTable(sheet, sheet.rows(), 26).omitted())
        .containsExactly("gain_low", "gain_high");
  }

  @Test
  void namesThatDifferOnlyInTheMiddleStayApart() {
    String name = "spark.blacklist.settings.%s.then.a.long.stretch.%s.maxFailedTasksPerExecutor";
    List<String> shown =
        column(
            Heading.text("name"),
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
