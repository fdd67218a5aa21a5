package dev.tunelens.internal.recommend;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.model.Configuration;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.LevelColumn;
import dev.tunelens.internal.model.MetricColumn;
import dev.tunelens.internal.model.Role;
import dev.tunelens.internal.model.Runs;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.overview.RunsTable;
import dev.tunelens.internal.question.Answer;
import dev.tunelens.internal.question.Question;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of a recommendation. */
final class RecommendSheets {
  /** The length of the table of runners-up, in each group. */
  private static final int CANDIDATES = 50;

  /** The characters of a terminal's line that parameters may take. */
  private static final int ROOM = 50;

  private static final int SETTINGS_NAMED = 12;

  private final Runs runs;
  private final Goal goal;
  private final Map<LevelColumn, Heading.Type> parameters = new LinkedHashMap<>();
  private final SheetBuilder recommend;
  private final SheetBuilder candidates;
  private final SheetBuilder settings;

  RecommendSheets(Question question, Answer answer, Goal goal) {
    this.runs = question.runs();
    this.goal = goal;
    List<Heading> headings = new ArrayList<>();
    headings.add(Heading.count("rank"));
    headings.add(Heading.text("basis"));
    headings.add(Heading.flag("tied"));
    runs.levels(Role.PARAMETER).stream()
        .filter(p -> answer.groups().stream().anyMatch(group -> p.varies(group.rows())))
        .forEach(p -> parameters.put(p, RunsTable.type(p)));
    // People read either a column for each parameter or, if those would not fit, a sentence.
    boolean fits = parameters.keySet().stream().mapToInt(RecommendSheets::width).sum() <= ROOM;
    parameters.forEach(
        (parameter, type) ->
            headings.add(
                Heading.of(parameter.name(), type, Unit.NONE)
                    .with(Map.of("role", Role.PARAMETER.label()))
                    .ranked(fits ? Heading.ESSENTIAL : Heading.HIDDEN)));
    for (MetricColumn metric : goal.shown()) {
      Map<String, Object> facts = new LinkedHashMap<>();
      facts.put("role", Role.METRIC.label());
      facts.put("objective", goal.objectives().contains(metric));
      headings.add(
          Heading.number(metric.name(), metric.field().unit())
              .with(facts)
              .ranked(goal.shown().indexOf(metric) < 2 ? Heading.ESSENTIAL : Heading.USEFUL));
    }
    Field first = goal.first().field();
    Stream.of(
            Heading.number(first.name() + "_low", first.unit())
                .with(Map.of("bound", "low"))
                .ranked(Heading.DETAIL),
            Heading.number(first.name() + "_high", first.unit())
                .with(Map.of("bound", "high"))
                .ranked(Heading.DETAIL),
            Heading.count("runs").ranked(Heading.USEFUL),
            Heading.flag("pareto").ranked(Heading.DETAIL),
            Heading.flag("eligible").ranked(Heading.DETAIL),
            Heading.text("configuration").ranked(fits ? Heading.HIDDEN : Heading.ESSENTIAL))
        .map(this::apartFromUsers)
        .forEach(headings::add);
    this.recommend = answer.sheet("recommend", headings.toArray(Heading[]::new));
    this.candidates = answer.sheet("candidates", headings.toArray(Heading[]::new));
    this.settings =
        answer.sheet(
            Emit.TABLE,
            Heading.text("parameter"),
            Heading.text("layer"),
            Heading.text("value"),
            Heading.flag("varied"));
  }

  private static int width(LevelColumn parameter) {
    return 2
        + parameter.levels().stream()
            .mapToInt(level -> level.text().length())
            .reduce(parameter.name().length(), Math::max);
  }

  /** The user's column keeps its name, so ours gives way. */
  private Heading apartFromUsers(Heading ours) {
    return runs.columns().stream().anyMatch(column -> column.name().equalsIgnoreCase(ours.name()))
        ? apartFromUsers(
            new Heading(
                ours.name() + "_", ours.type(), ours.unit(), ours.rank(), ours.attributes()))
        : ours;
  }

  void add(Advice advice) {
    Map<String, String> key = advice.group().key();
    Shortlist shortlist = advice.shortlist();
    shortlist.listed().forEach(entry -> recommend.add(key, measured(advice, entry)));
    shortlist.ranked().stream()
        .limit(CANDIDATES)
        .forEach(e -> candidates.add(key, measured(advice, e)));
    advice.prospect().ifPresent(prospect -> recommend.add(key, predicted(advice, prospect)));
    if (shortlist.winner().isPresent()) {
      int row = shortlist.winner().get().configuration().rows()[0];
      for (LevelColumn parameter : runs.levels(Role.PARAMETER)) {
        if (!parameter.isMissing(row)) {
          settings.add(
              key,
              parameter.name(),
              requireNonNull(parameter.field().layer()).label(),
              parameter.text(row),
              parameter.varies(advice.group().rows()));
        }
      }
    }
  }

  private @Nullable Object[] measured(Advice advice, Shortlist.Entry entry) {
    Configuration configuration = entry.configuration();
    List<@Nullable Object> cells = new ArrayList<>();
    cells.add(entry.rank() == 0 ? null : entry.rank());
    cells.add("measured");
    cells.add(entry.tied());
    parameters.forEach((p, type) -> cells.add(RunsTable.cell(p, type, configuration.rows()[0])));
    goal.shown().forEach(metric -> cells.add(configuration.mean(metric)));
    cells.add(entry.interval().low());
    cells.add(entry.interval().high());
    cells.add(configuration.values(goal.first()).length);
    cells.add(entry.pareto());
    cells.add(entry.rank() > 0);
    cells.add(advice.spell(configuration, SETTINGS_NAMED));
    return cells.toArray();
  }

  private @Nullable Object[] predicted(Advice advice, Prospect prospect) {
    List<@Nullable Object> cells = new ArrayList<>();
    cells.add(null);
    cells.add("predicted");
    cells.add(null);
    int anyRow = advice.shortlist().ranked().get(0).configuration().rows()[0];
    parameters.forEach(
        (parameter, type) -> {
          int row = prospect.donors().getOrDefault(parameter, anyRow);
          cells.add(row < 0 ? null : RunsTable.cell(parameter, type, row));
        });
    goal.shown().forEach(metric -> cells.add(prospect.expected().get(metric)));
    cells.add(prospect.interval().low());
    cells.add(prospect.interval().high());
    cells.add(0);
    cells.add(null);
    cells.add(null);
    cells.add(advice.spell(prospect, SETTINGS_NAMED));
    return cells.toArray();
  }

  List<Sheet> build() {
    return Stream.of(recommend, candidates, settings).map(SheetBuilder::build).toList();
  }
}
