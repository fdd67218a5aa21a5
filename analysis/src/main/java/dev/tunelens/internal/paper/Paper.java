package dev.tunelens.internal.paper;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.findings.Conclusion;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.impact.Impact;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.LevelColumn;
import dev.tunelens.internal.model.MetricColumn;
import dev.tunelens.internal.model.Runs;
import dev.tunelens.internal.question.Answer;
import dev.tunelens.internal.question.Question;
import dev.tunelens.internal.question.Verdict;
import dev.tunelens.internal.strategies.Strategies;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Recomputes the paper's figures with the ordinary analyses, and judges its claims. */
public final class Paper {
  private static final List<String> CONTEXT =
      List.of("cluster", "dataset", "method", "workload", "sweep", "baseline", "platform_id");

  private Paper() {}

  public static Findings of(Question asked) {
    if (!CONTEXT.stream().allMatch(name -> asked.runs().findLevels(name).isPresent())) {
      throw Refusal.input(
          "The paper's figures need trace folders in its layout, LIBRARY/CLUSTER/DATASET/METHOD/SWEEP. For other runs, use report.");
    }
    if (asked.choices().by() != null) {
      throw Refusal.usage("The paper's figures have their own groups, so they take no --by.");
    }
    Answer answer = new Answer(asked, List.of());
    HeatCells heat = new HeatCells(asked);
    Sheet cells = heat.build();
    if (!heat.isRelease()) {
      answer.note(
          Notice.info(
              "not-the-release",
              "The input holds none of the workloads in the paper's heat maps, so nothing is compared with the published values."));
    }
    Sheet boxes = new Boxes(asked, answer).build();
    for (Conventions.HeatMap map : Conventions.HEAT_MAPS) {
      if (cells.rows().stream()
          .noneMatch(row -> row.is("figure", map.figure()) && row.get("impact") != null)) {
        answer.note(missing(map.figure(), map.sweep() + " sweep that measured " + map.metric()));
      }
    }

    List<Sheet> compared = strategies(asked, answer);
    Sheet claims =
        new Claims(asked.runs(), cells, rows(compared, "layers"), rows(compared, "joint")).build();
    List<Sheet> sheets = new ArrayList<>(List.of(cells, claims, boxes));
    sheets.addAll(compared);
    List<Conclusion> conclusions = PaperTakeaways.of(cells, claims);
    confounded(asked, sheets, conclusions);
    return answer.findings(sheets, conclusions);
  }

  static Notice missing(String figure, String needs) {
    return Notice.info(
        "figure-missing", "Figure " + figure + " cannot be drawn: the input has no " + needs + ".");
  }

  /** The comparison of strategies, in the sweeps that cross both layers. */
  private static List<Sheet> strategies(Question asked, Answer answer) {
    LevelColumn sweep = asked.runs().findLevels(Field.SWEEP.name()).orElseThrow();
    Runs joint = Conventions.keep(asked.runs(), row -> sweep.text(row).equals("joint"));
    try {
      Findings findings =
          Strategies.of(
              new Question(joint, asked.choices()),
              present(joint, "train_time", "quality", "core_seconds", "train_energy"));
      findings.notices().forEach(answer::note);
      return Stream.of("strategies", "joint", "layers").map(findings::sheet).toList();
    } catch (Refusal none) {
      answer.note(
          Notice.info(
              "figure-missing",
              "Tuning strategies cannot be compared: the input has no joint sweep with its baseline."));
      return List.of();
    }
  }

  /** Adds what the paper's figures leave out: where quality moved because the test set did. */
  private static void confounded(Question asked, List<Sheet> sheets, List<Conclusion> conclusions) {
    Optional<MetricColumn> quality = asked.runs().findMetric("quality");
    if (quality
        .filter(
            scores ->
                IntStream.range(0, asked.runs().size())
                    .anyMatch(row -> asked.runs().isFinished(row) && !scores.isMissing(row)))
        .isEmpty()) {
      return;
    }
    Findings impact = Impact.of(asked, List.of("quality"));
    Sheet all = impact.main();
    Sheet sheet =
        all.select(
                all.rows().stream()
                    .filter(Verdict.CONFOUNDED::of)
                    .sorted(Comparator.comparingDouble(row -> -row.number("impact")))
                    .toList())
            .named("confounded");
    sheets.add(sheet);
    if (sheet.size() > 0) {
      impact.overall().stream()
          .filter(c -> c.code().equals("confounded"))
          .forEach(c -> conclusions.add(Conclusion.citing(c.code(), c.text(), sheet.rows())));
    }
  }

  private static List<String> present(Runs runs, String... metrics) {
    return Stream.of(metrics).filter(name -> runs.findMetric(name).isPresent()).toList();
  }

  private static List<Row> rows(List<Sheet> sheets, String name) {
    return sheets.stream()
        .filter(sheet -> sheet.name().equals(name))
        .flatMap(sheet -> sheet.rows().stream())
        .toList();
  }
}
