package dev.tunelens.internal.analyses.recommend;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.recommend.Ablation.NumberedStep;
import dev.tunelens.internal.analyses.recommend.ListedConfiguration.Measured;
import dev.tunelens.internal.analyses.recommend.ListedConfiguration.Predicted;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.AblationSteps;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Listed;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Ship;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Winner;
import dev.tunelens.internal.analyses.recommend.WinnerSettings.ComparedSetting;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.estimate.Costs;
import dev.tunelens.internal.estimate.Goal;
import dev.tunelens.internal.estimate.Reliability;
import dev.tunelens.internal.estimate.Requirement;
import dev.tunelens.internal.estimate.Selection;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Applications;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.spark.Application;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Picks the configuration to ship in each group. */
public final class Recommend {
  /** The length of the table of runners-up, in each group. */
  private static final int CANDIDATES = 50;

  private final AnalysisInput input;
  private final Map<Map<String, String>, Goal> goals = new LinkedHashMap<>();
  private final List<MetricColumn> objectives;
  private final FindingsBuilder builder;

  private Recommend(AnalysisInput input, List<String> names) {
    this.input = input;
    List<Group> groups = input.groups();
    groups.forEach(group -> goals.put(group.key(), Goal.of(input.about(group), names)));
    this.objectives = Goal.eachOnce(goals.values(), Goal::objectives);
    this.builder = new FindingsBuilder(input, groups, objectives);
  }

  /** Recommends for the named metrics, or the headline ones. The first picks the winner. */
  public static Findings of(AnalysisInput asked, List<String> names) {
    asked.checkUnpooled();
    Runs costed = Costs.withCoreSeconds(asked.runs());
    return new Recommend(new AnalysisInput(costed, asked.options()), names).findings();
  }

  private Findings findings() {
    builder.accountFor(
        Stream.concat(
                objectives.stream(),
                input.options().requirements.stream()
                    .map(requirement -> input.runs().metric(requirement.metric())))
            .distinct()
            .toList());
    List<Recommendation> all =
        builder.groups().stream().flatMap(group -> recommend(group).stream()).toList();
    if (all.isEmpty()) {
      boolean relative = input.options().requirements.stream().anyMatch(Requirement::relative);
      throw TraceException.input(
          "No finished run has a value of "
              + objectives.get(0).name()
              + (relative
                  ? " and a baseline to hold it against. Name one with --baseline PARAMETER=VALUE."
                  : ". See what was read with describe."));
    }
    List<WorkloadChoice> choices = WorkloadChoice.of(all);
    Map<Integer, Application> applications = Applications.byRow(input.runs());
    List<ResultTable> tables = new ArrayList<>(rankings(all));
    tables.addAll(winners(all, applications));
    tables.addAll(shipped(choices, applications));
    return builder.findings(
        RecommendSpec.ANALYSIS, tables, found -> WinnerTakeaways.of(input, all, choices, found));
  }

  /** The recommended configurations, and the runners-up. */
  private List<ResultTable> rankings(List<Recommendation> all) {
    ListedColumns columns = new ListedColumns(input.runs(), builder, goals.values());
    TableBuilder<ListedConfiguration> recommended = columns.table(Listed.TABLE);
    TableBuilder<ListedConfiguration> candidates = columns.table(Listed.CANDIDATES);
    for (Recommendation found : all) {
      Map<String, String> key = found.group().key();
      List<Integer> ranked = found.ranked();
      Set<Integer> front = found.front();
      for (int i = 0; i < ranked.size(); i++) {
        int cell = ranked.get(i);
        Measured listed = new Measured(found, cell, i + 1, front.contains(cell));
        if (listed.isRecommended()) {
          recommended.add(key, listed, input.runs(), listed.configuration().rows());
        }
        if (i < CANDIDATES) {
          candidates.add(key, listed, input.runs(), listed.configuration().rows());
        }
      }
      found.untried().ifPresent(untried -> recommended.add(key, new Predicted(found, untried)));
    }
    return List.of(recommended.build(), candidates.build());
  }

  /** The settings of each group's winner, and what each change earns. */
  private List<ResultTable> winners(
      List<Recommendation> all, Map<Integer, Application> applications) {
    TableBuilder<ComparedSetting> settings = builder.table(Winner.TABLE);
    TableBuilder<NumberedStep> ablation = builder.table(AblationSteps.TABLE);
    for (Recommendation found : all) {
      Map<String, String> key = found.group().key();
      if (found.hasWinner()) {
        WinnerSettings.compared(found, found.selection().winner(), applications)
            .forEach(setting -> settings.add(key, setting));
      }
      Ablation.of(found).forEach(step -> ablation.add(key, step));
    }
    return List.of(settings.build(), ablation.build());
  }

  /** Each workload's choice, and its settings. */
  private List<ResultTable> shipped(
      List<WorkloadChoice> choices, Map<Integer, Application> applications) {
    Set<String> workload = Group.workload(builder.groups().get(0).key()).keySet();
    TableBuilder<WorkloadChoice> ship = new TableBuilder<>(Ship.TABLE, workload);
    TableBuilder<ComparedSetting> settings = new TableBuilder<>(Winner.SHIPPED, workload);
    for (WorkloadChoice choice : choices) {
      ship.add(
          choice.workload(), choice, choice.sweep().group().runs(), choice.configuration().rows());
      WinnerSettings.compared(choice.sweep(), choice.candidate(), applications)
          .forEach(setting -> settings.add(choice.workload(), setting));
    }
    return List.of(ship.build(), settings.build());
  }

  private Optional<Recommendation> recommend(Group whole) {
    AnalysisInput own = input.about(whole);
    Goal goal = requireNonNull(goals.get(whole.key()));
    Candidates candidates = new Candidates(own, whole, goal);
    if (candidates.estimates().size() == 0) {
      return Optional.empty();
    }
    if (candidates.constraints().undefined()) {
      builder.note(
          whole,
          NoteCode.CONSTRAINT_UNDEFINED.note(
              "A constraint is relative to a baseline that a group lacks, so nothing is recommended there. Name one with --baseline."));
      return Optional.empty();
    }
    candidates.notes().forEach(note -> builder.note(whole, note));
    Selection selection = candidates.selection();
    Optional<ConfigurationModel> model = ConfigurationModel.of(own, candidates, selection.winner());
    Recommendation found =
        new Recommendation(
            candidates,
            selection,
            selection.shipped(),
            whole.varied(),
            model,
            model.flatMap(fitted -> UntriedSearch.find(candidates, selection.winner(), fitted)));
    if (found.hasWinner()) {
      warn(found, found.shipped());
    } else {
      builder.note(
          whole,
          NoteCode.NONE_ELIGIBLE
              .note("No configuration meets the constraints, so the nearest are shown unranked.")
              .at(candidates.constraints().text()));
    }
    return Optional.of(found);
  }

  private void warn(Recommendation found, int winner) {
    String confounder = found.confounder(winner);
    if (!confounder.isEmpty()) {
      builder.note(
          found.group(),
          NoteCode.WINNER_CONFOUNDED
              .note(
                  "Something other than the settings may explain the winner's lead. Run the best few again, in turns and in one place.")
              .at(confounder));
    }
    Reliability reliability = found.reliability();
    if (reliability.unreliable(winner)) {
      builder.note(
          found.group(),
          NoteCode.WINNER_UNRELIABLE
              .note("Every configuration that meets the constraints loses runs, the winner too.")
              .at(reliability.losses(winner)));
    }
  }
}
