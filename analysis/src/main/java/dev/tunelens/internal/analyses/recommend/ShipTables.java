package dev.tunelens.internal.analyses.recommend;

import dev.tunelens.internal.analyses.recommend.RecommendSpec.AblationSteps;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Ship;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Winner;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.QualityFloor;
import dev.tunelens.internal.estimate.Question;
import dev.tunelens.internal.estimate.Selection;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Applications;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.Noise;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables about winners: their settings, what each change earns, and each workload's choice. */
final class ShipTables {
  private static final int SETTINGS_NAMED = 12;

  private final Map<Integer, Application> applications;
  private final TableBuilder<?> settings;
  private final TableBuilder<?> ablation;
  private final TableBuilder<?> ship;
  private final TableBuilder<?> shipSettings;

  ShipTables(Question question, FindingsBuilder builder) {

    this.applications = Applications.byRow(question.runs());
    this.settings = builder.table(Winner.TABLE);
    this.ablation = builder.table(AblationSteps.TABLE);
    Set<String> workload = Group.workload(builder.groups().get(0).key()).keySet();
    this.ship = new TableBuilder<>(Ship.TABLE, workload);
    this.shipSettings = new TableBuilder<>(Winner.SHIPPED, workload);
  }

  void add(Recommendation found) {
    Map<String, String> key = found.group().key();
    if (found.hasWinner()) {
      settings(settings, key, found, found.selection().winner());
    }
    List<Ablation.Step> steps = Ablation.of(found);
    double total = steps.stream().mapToDouble(Ablation.Step::gain).sum();
    for (int i = 0; i < steps.size(); i++) {
      Ablation.Step step = steps.get(i);
      ablation
          .row(key)
          .set(AblationSteps.STEP, i + 1L)
          .set(AblationSteps.PARAMETER, joined(step, LevelColumn::name))
          .set(AblationSteps.FROM, joined(step, p -> value(p, found.baseline().orElseThrow())))
          .set(
              AblationSteps.TO,
              joined(step, p -> value(p, found.configuration(found.selection().winner()))))
          .set(AblationSteps.GAIN, step.gain())
          .set(AblationSteps.SHARE, total > Noise.ROUNDING ? step.gain() / total : Double.NaN)
          .set(AblationSteps.BASIS, step.basis())
          .set(AblationSteps.VERDICT, step.verdict())
          .set(AblationSteps.GAIN_LOW, step.interval().low())
          .set(AblationSteps.GAIN_HIGH, step.interval().high());
    }
  }

  private static String joined(Ablation.Step step, Function<LevelColumn, String> text) {
    return step.parameters().stream().map(text).collect(Collectors.joining(" + "));
  }

  private static String value(LevelColumn parameter, Configuration configuration) {
    Level level = parameter.level(configuration.rows()[0]);
    return level == null ? "(unset)" : NumberText.level(level);
  }

  void add(WorkloadChoice choice) {
    Recommendation sweep = choice.sweep();
    int chosen = choice.candidate();
    Optional<Selection.Gain> gain = sweep.gain(chosen);
    Interval interval = gain.map(Selection.Gain::interval).orElse(Interval.NONE);
    ship.row(choice.workload())
        .standsFor(sweep.group().runs(), sweep.configuration(chosen).rows())
        .set(Ship.SWEEP, sweep.group().key().get(Field.SWEEP.name()))
        .set(Ship.METRIC, sweep.goal().first().name())
        .set(Ship.BEST, sweep.means().measured(chosen))
        .set(Ship.EXPECTED, sweep.selection().expected(chosen))
        .set(Ship.GAIN, gain.map(Selection.Gain::value).orElse(Double.NaN))
        .set(Ship.GAIN_LOW, interval.low())
        .set(Ship.GAIN_HIGH, interval.high())
        .set(Ship.CONSTRAINTS, sweep.constraints().text())
        .set(
            Ship.CONSTRAINTS_FROM, sweep.constraints().floor().map(QualityFloor::origin).orElse(""))
        .set(Ship.RUN_IDS, String.join(", ", sweep.ids(chosen)))
        .set(Ship.CONFIGURATION, sweep.describe(sweep.configuration(chosen), SETTINGS_NAMED))
        .set(
            Ship.BASELINE,
            sweep.baseline().map(own -> own.mean(sweep.goal().first())).orElse(Double.NaN))
        .set(
            Ship.CHANGE,
            sweep.isAllTied() && sweep.baseline().isEmpty()
                ? "any, as all tie"
                : Words.list(sweep.changes(chosen), SETTINGS_NAMED))
        .set(Ship.UNIT, sweep.goal().first().field().unit());
    settings(shipSettings, choice.workload(), sweep, chosen);
  }

  private void settings(
      TableBuilder<?> table, Map<String, String> key, Recommendation found, int chosen) {
    int row = found.configuration(chosen).rows()[0];
    Map<String, String> before = new HashMap<>();
    found
        .baseline()
        .map(baseline -> baseline.rows()[0])
        .ifPresent(
            first ->
                WinnerSettings.of(found.group(), first, applications.get(first))
                    .forEach(setting -> before.put(setting.name(), setting.value())));
    for (WinnerSettings.Setting setting :
        WinnerSettings.of(found.group(), row, applications.get(row))) {
      table
          .row(key)
          .set(Winner.PARAMETER, setting.name())
          .set(Winner.LAYER, setting.layer())
          .set(Winner.VALUE, setting.value())
          .set(Winner.VARIED, setting.varied())
          .set(Winner.WITHHELD, setting.withheld())
          .set(Winner.BASELINE, before.get(setting.name()));
    }
  }

  List<ResultTable> build() {
    return Stream.of(settings, ablation, ship, shipSettings).map(TableBuilder::build).toList();
  }
}
