package dev.tunelens.internal.analyses.recommend;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.estimate.Costs;
import dev.tunelens.internal.estimate.Goal;
import dev.tunelens.internal.estimate.Question;
import dev.tunelens.internal.estimate.Reliability;
import dev.tunelens.internal.estimate.Requirement;
import dev.tunelens.internal.estimate.Selection;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    asked.checkUnpooled();
    Runs costed = Costs.withCoreSeconds(asked.runs());
    return new Recommend(new Question(costed, asked.options()), names).findings();
  }

  private Findings findings() {
    builder.accountFor(
        Stream.concat(
                objectives.stream(),
                question.options().requirements.stream()
                    .map(requirement -> question.runs().metric(requirement.metric())))
            .distinct()
            .toList());
    List<Recommendation> all =
        builder.groups().stream().flatMap(group -> recommend(group).stream()).toList();
    if (all.isEmpty()) {
      boolean relative = question.options().requirements.stream().anyMatch(Requirement::relative);
      throw TraceException.input(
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
            whole.varied(whole.rows()),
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
