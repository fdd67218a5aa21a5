package dev.tunelens.internal.analyses.workloads;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.suggest.SuggestSpec.NextSettings;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Searched;
import dev.tunelens.internal.analyses.suggest.SuggestTables;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Tried;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Question;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Tails;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The portfolio's table, and the two from which it is emitted. */
record PortfolioTables(
    Question question, FindingsBuilder builder, SharedGrid grid, MetricColumn metric, Unit unit) {
  List<ResultTable> build(List<Losses> losses) {
    List<Integer> chosen = grid.isEmpty() ? List.of() : Portfolio.of(losses);
    List<double[]> heldOut = Portfolio.heldOut(losses, chosen.size());
    Set<String> declared =
        Tried.TABLE.columns().stream().map(Column::name).collect(Collectors.toSet());
    Map<LevelColumn, Column<Object>> parameters = new LinkedHashMap<>();
    for (LevelColumn parameter : grid.parameters()) {
      String name =
          declared.contains(parameter.name())
              ? NameClashes.rename(
                  parameter.name(),
                  own -> declared.contains(own) || question.runs().has(own),
                  builder::note)
              : parameter.name();
      parameters.put(
          parameter,
          Column.of(name, SuggestTables.type(parameter, List.of()), Unit.NONE, Column.Rank.HIDDEN)
              .with(Map.of("role", Role.PARAMETER.label())));
    }
    List<Column<?>> columns = new ArrayList<>(Tried.TABLE.columns());
    columns.addAll(columns.indexOf(Tried.RANK) + 1, parameters.values());
    TableBuilder<?> table = new TableBuilder<>(Tried.TABLE, List.of(), columns);
    TableBuilder<?> settings = new TableBuilder<>(NextSettings.TABLE, List.of());
    int baseline = commonBaseline();
    double baselineLoss = baselineLoss(losses);
    for (int k = 0; k < chosen.size(); k++) {
      int run = grid.configurations().get(chosen.get(k));
      double[] own = heldOut.get(k);
      double loss = Descriptive.mean(own);
      double margin =
          Tails.criticalT(question.confidence(), own.length - 1)
              * Math.sqrt(Descriptive.variance(own) / own.length);
      TableBuilder.RowBuilder row =
          table
              .row(Map.of())
              .set(Tried.METRIC, metric.name())
              .set(Tried.RANK, k + 1L)
              .set(Tried.LOSS, loss)
              .set(Tried.LOW, Math.max(loss - margin, DoubleStream.of(own).min().orElseThrow()))
              .set(Tried.HIGH, loss + margin)
              .set(Tried.BASELINE, baselineLoss)
              .set(Tried.WORKLOADS, own.length)
              .set(Tried.CONFIGURATION, describe(run, baseline))
              .set(Tried.UNIT, unit);
      for (Map.Entry<LevelColumn, Column<Object>> entry : parameters.entrySet()) {
        LevelColumn parameter = entry.getKey();
        if (!parameter.isMissing(run)) {
          row.set(
              entry.getValue(), SuggestTables.cell(entry.getValue().type(), parameter.text(run)));
          settings
              .row(Map.of())
              .set(NextSettings.RANK, k + 1L)
              .set(NextSettings.PARAMETER, original(parameter))
              .set(NextSettings.VALUE, parameter.text(run));
        }
      }
    }
    TableBuilder<?> ranges = new TableBuilder<>(Searched.TABLE, List.of());
    for (LevelColumn parameter : grid.parameters()) {
      ranges
          .row(Map.of())
          .set(Searched.PARAMETER, original(parameter))
          .set(Searched.LAYER, parameter.field().layer())
          .set(
              Searched.VALUES,
              Words.list(
                  grid.configurations().stream()
                      .map(parameter::text)
                      .filter(text -> !text.isEmpty())
                      .distinct()
                      .toList(),
                  12))
          .set(Searched.BASELINE, baseline < 0 ? "" : parameter.text(baseline));
    }
    return List.of(table.build(), settings.build(), ranges.build());
  }

  private String original(LevelColumn parameter) {
    return NameClashes.original(parameter.name(), question.runs().notes());
  }

  /** A run of the baseline that all workloads with one agree on; −1 if there is none. */
  private int commonBaseline() {
    int[] all =
        grid.workloads().stream()
            .mapToInt(SharedGrid.Workload::baseline)
            .filter(at -> at >= 0)
            .distinct()
            .toArray();
    return all.length == 1 ? grid.configurations().get(all[0]) : -1;
  }

  /** It can be held against the portfolio's only if every workload has a baseline. */
  private double baselineLoss(List<Losses> losses) {
    return IntStream.range(0, losses.size())
        .mapToDouble(
            w ->
                grid.workloads().get(w).baseline() < 0
                    ? Double.NaN
                    : losses.get(w).after(List.of(grid.workloads().get(w).baseline())))
        .average()
        .orElse(Double.NaN);
  }

  private String describe(int run, int baseline) {
    List<String> settings =
        grid.parameters().stream()
            .filter(p -> baseline < 0 ? !p.isMissing(run) : p.code(run) != p.code(baseline))
            .map(
                p ->
                    p.isMissing(run)
                        ? p.name() + " unset"
                        : NumberText.setting(p.name(), requireNonNull(p.level(run))))
            .toList();
    return settings.isEmpty() ? "the baseline" : String.join(", ", settings);
  }
}
