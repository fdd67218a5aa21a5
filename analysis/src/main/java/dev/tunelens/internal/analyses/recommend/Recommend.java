package dev.tunelens.internal.analyses.recommend;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.question.BaselineSearch;
import dev.tunelens.internal.analyses.question.Budgets;
import dev.tunelens.internal.analyses.question.ConfigurationMeans;
import dev.tunelens.internal.analyses.question.FindingsBuilder;
import dev.tunelens.internal.analyses.question.Question;
import dev.tunelens.internal.analyses.question.Requirement;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Vectors;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks the configuration to ship in each group. */
public final class Recommend {
  private final Question question;
  private final Map<Map<String, String>, Goal> goals = new LinkedHashMap<>();
  private final List<MetricColumn> objectives;
  private final FindingsBuilder builder;

  private Recommend(Question question, List<String> names) {
    this.question = question;
    List<Group> groups = question.groups();
    groups.forEach(group -> goals.put(group.key(), Goal.of(question.about(group), names)));
    this.objectives = Goal.eachOnce(goals.values(), Goal::objectives);
    this.builder = new FindingsBuilder(question, groups, objectives);
  }

  /** Recommends for the named metrics, or the headline ones. The first picks the winner. */
  public static Findings of(Question asked, List<String> names) {
    Runs costed = Costs.withCoreSeconds(asked.runs());
    return new Recommend(new Question(costed, asked.choices()), names).findings();
  }

  private Findings findings() {
    builder.accountFor(
        Stream.concat(
                objectives.stream(),
                question.choices().requirements().stream()
                    .map(requirement -> question.runs().metric(requirement.metric())))
            .distinct()
            .toList());
    List<Recommendation> all =
        builder.groups().stream().flatMap(group -> recommend(group).stream()).toList();
    if (all.isEmpty()) {
      boolean relative = question.choices().requirements().stream().anyMatch(Requirement::relative);
      throw Refusal.input(
          "No finished run has a value of "
              + objectives.get(0).name()
              + (relative
                  ? " and a baseline to hold it against. Name one with --baseline PARAMETER=VALUE."
                  : ". See what was read with describe."));
    }
    List<WorkloadChoice> choices = WorkloadChoice.of(all);
    RecommendTables tables = new RecommendTables(question, builder, goals.values());
    ShipTables winners = new ShipTables(question, builder);
    all.forEach(tables::add);
    all.forEach(winners::add);
    choices.forEach(winners::add);
    return builder.findings(
        RecommendSpec.ANALYSIS,
        Stream.concat(tables.build().stream(), winners.build().stream()).toList(),
        found -> WinnerTakeaways.of(question, all, choices, found));
  }

  private Optional<Recommendation> recommend(Group whole) {
    Question own = question.about(whole);
    Goal goal = requireNonNull(goals.get(whole.key()));
    Group group = atLargestBudget(whole, goal.first());
    Runs runs = own.runs();
    List<Configuration> finished =
        Configuration.of(
            Vectors.filter(group.rows(), runs::isFinished), group.varied(group.rows()));
    ConfigurationMeans means = own.means(finished, goal.first());
    if (means.size() == 0) {
      return Optional.empty();
    }
    Optional<Configuration> baseline = BaselineSearch.find(question, group, finished);
    Constraints constraints = new Constraints(own, goal, group, baseline, means.configurations());
    if (constraints.undefined()) {
      builder.note(
          group,
          NoteEntry.warning(
              "constraint-undefined",
              "A constraint is relative to a baseline that a group lacks, so nothing is recommended there. Name one with --baseline."));
      return Optional.empty();
    }
    Shortlist shortlist =
        new Shortlist(
            goal,
            means,
            new Reliability(runs, group, means),
            constraints,
            baseline,
            question.confidence());
    means.notes().forEach(note -> builder.note(group, note));
    if (shortlist.winner().isEmpty()) {
      builder.note(
          group,
          NoteEntry.warning(
                  "none-eligible",
                  "No configuration meets the constraints, so the nearest are shown unranked.")
              .at(constraints.text()));
    }
    Optional<ConfigurationModel> model = ConfigurationModel.of(own, group, shortlist);
    Recommendation found =
        new Recommendation(
            group,
            goal,
            group.varied(whole.rows()),
            shortlist,
            baseline,
            model,
            model.flatMap(fitted -> UntriedSearch.find(group, shortlist, fitted)));
    shortlist.winner().ifPresent(winner -> warn(found, winner));
    return Optional.of(found);
  }

  /** Successive halving scores a configuration at several budgets, and only the last one counts. */
  private Group atLargestBudget(Group group, MetricColumn metric) {
    LevelColumn budget = Budgets.find(group, metric).orElse(null);
    if (budget == null) {
      return group;
    }
    int largest = IntStream.of(group.measured(metric)).map(budget::code).max().orElseThrow();
    builder.note(
        group,
        NoteEntry.info(
                "largest-budget",
                "Only the best runs went on to larger budgets, so those at the largest are ranked.")
            .at(budget.name() + "=" + budget.levels().get(largest).text()));
    return group.only(Vectors.filter(group.rows(), row -> budget.code(row) == largest));
  }

  private void warn(Recommendation found, Shortlist.Candidate winner) {
    String confounder = found.confounder(winner);
    if (!confounder.isEmpty()) {
      builder.note(
          found.group(),
          NoteEntry.warning(
                  "winner-confounded",
                  "Something other than the settings may explain the winner's lead. Run the best few again, in turns and in one place.")
              .at(confounder));
    }
    Reliability reliability = found.shortlist().reliability();
    if (reliability.unreliable(winner.cell())) {
      builder.note(
          found.group(),
          NoteEntry.warning(
                  "winner-unreliable",
                  "Every configuration that meets the constraints loses runs, the winner too.")
              .at(reliability.losses(winner.cell())));
    }
  }
}
