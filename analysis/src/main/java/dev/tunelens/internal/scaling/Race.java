package dev.tunelens.internal.scaling;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.convergence.Curve;
import dev.tunelens.internal.convergence.Progress;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.forecast.Forecast;
import dev.tunelens.internal.forecast.Model;
import dev.tunelens.internal.forecast.Point;
import dev.tunelens.internal.forecast.Series;
import dev.tunelens.internal.forecast.Site;
import dev.tunelens.internal.model.Better;
import dev.tunelens.internal.model.Column;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.LevelColumn;
import dev.tunelens.internal.model.MetricColumn;
import dev.tunelens.internal.model.Partition;
import dev.tunelens.internal.model.Role;
import dev.tunelens.internal.model.Runs;
import dev.tunelens.internal.question.Answer;
import dev.tunelens.internal.question.Question;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which algorithm and scale reach an objective soonest, and which get furthest by a deadline. */
final class Race {
  /** Columns that name rivals, whatever role the loader gave them. */
  private static final Pattern RIVAL = Pattern.compile("algo(rithm)?|optimi[sz]er|solver");

  private final Request request;
  private final Axis scale;
  private final CurveSource source;
  private final MetricColumn time;
  private final Question question;
  private final List<LevelColumn> settings;
  private final Answer answer;

  private Race(Question asked, List<String> names, Axis scale, Request request) {
    this.request = request;
    this.scale = scale;
    this.source = CurveSource.of(asked.runs(), request);
    List<Axis> used =
        Stream.concat(Stream.of(source.objective()), source.steps().stream()).toList();
    List<MetricColumn> times =
        TimeMetrics.chosen(
            asked.runs(), names, Stream.concat(used.stream(), Stream.of(scale)).toList());
    if (times.size() > 1) {
      throw Refusal.usage(
          "With curves, -m names one metric: the time. The objective goes to --objective.");
    }
    this.time = times.get(0);
    this.question = withRivals(Settings.without(asked, scale, used, times));
    this.settings = question.runs().levels(Role.PARAMETER);
    this.answer = new Answer(question, times);
  }

  static Findings of(Question question, List<String> names, Axis scale, Request request) {
    request.requireModel(
        Stream.concat(
                Stream.of("auto"), Stream.of(Progress.Method.values()).map(Progress.Method::label))
            .toList());
    if (!request.size().isEmpty() || !Double.isNaN(request.atSize()) || request.suggest() > 0) {
      throw Refusal.usage(
          "--size, --at-size and --suggest are about whole runs. Leave them out when asking about curves.");
    }
    return new Race(question, names, scale, request).findings();
  }

  private static Question withRivals(Question question) {
    Runs runs = question.runs();
    // The traces' label of that name only spells out parameters that are there already.
    boolean spelled = runs.findLevels(Field.SWEEP.name()).isPresent();
    List<Column> columns =
        runs.columns().stream()
            .map(
                column ->
                    !spelled
                            && column instanceof LevelColumn levels
                            && RIVAL.matcher(Axis.bare(column.name())).matches()
                        ? levels.withField(Field.of(column.name(), Role.PARAMETER))
                        : column)
            .toList();
    return new Question(
        new Runs(runs.size(), columns, runs.notices(), runs.origins()), question.choices());
  }

  private Findings findings() {
    answer.accountFor(List.of());
    RaceSheets sheets =
        new RaceSheets(answer, source.objective().name(), time.field().unit(), request.predict());
    boolean any = false;
    for (Group group : answer.groups()) {
      any |= run(group, sheets);
    }
    if (!any) {
      throw Refusal.input(
          "No finished run has a curve of "
              + source.objective().name()
              + " with 2 or more iterations, a value of "
              + scale.name()
              + " and a time in "
              + time.name()
              + ". See what was read with describe.");
    }
    List<Sheet> tables = sheets.build();
    return answer.findings(tables, RaceTakeaways.of(answer.findings(tables, List.of()), scale));
  }

  private boolean run(Group group, RaceSheets sheets) {
    int[] finished = IntStream.of(group.rows()).filter(question.runs()::isFinished).toArray();
    int[] rows = Settings.placed(finished, List.of(scale));
    if (rows.length < finished.length) {
      answer.note(group.own(Scaling.unplaced(finished.length - rows.length)));
    }
    List<LevelColumn> rivals = rivals(rows);
    List<int[]> algorithms = Partition.of(rows, rivals);
    List<CurveSource.Trail> trails =
        algorithms.stream()
            .flatMap(own -> scale.split(own).stream())
            .flatMap(cell -> source.trails(cell).stream())
            .toList();
    double sign = source.better(trails) == Better.HIGH ? -1 : 1;
    CurveSource.Clock clock = source.clock(time, trails);
    List<Contender> field = new ArrayList<>();
    for (int[] own : algorithms) {
      String name =
          rivals.stream()
              .filter(c -> !c.isMissing(own[0]))
              .map(c -> c.name() + "=" + c.text(own[0]))
              .collect(Collectors.joining(", "));
      contender(group, name, own, sign, clock).ifPresent(field::add);
    }
    if (field.isEmpty()) {
      return false;
    }
    if (field.size() == 1) {
      field.set(0, field.get(0).unnamed());
    }
    answer.note(
        Notice.info(
            "curves-read",
            time.name()
                + " is taken as "
                + clock.meaning
                + ", and "
                + (sign > 0 ? "lower " : "higher ")
                + source.objective().name()
                + " as better."));
    double deadline = request.deadlineIn(time);
    sheets.add(
        group,
        field,
        sign,
        Double.isNaN(request.target()) ? commonLevel(field) : sign * request.target(),
        !Double.isNaN(request.target()) || Double.isNaN(deadline),
        deadline);
    return true;
  }

  /** The settings that tell algorithms apart. One that changes along a curve is a schedule. */
  private List<LevelColumn> rivals(int[] rows) {
    List<Axis> axes = Stream.concat(Stream.of(scale), source.steps().stream()).toList();
    Set<LevelColumn> found = new HashSet<>(Settings.independent(List.of(rows), axes, settings));
    // Algorithms that were run at different scales share no cell, and are still not one.
    settings.stream()
        .filter(
            c -> RIVAL.matcher(Axis.bare(c.name())).matches() && rows.length > 0 && c.varies(rows))
        .forEach(found::add);
    return settings.stream().filter(found::contains).toList();
  }

  /** A level that all curves reach or, of many, all but a tenth, which may have diverged. */
  private static double commonLevel(List<Contender> field) {
    List<Curve> curves = field.stream().flatMap(one -> one.progress().curves().stream()).toList();
    return Descriptive.quantiles(
        curves.stream().mapToDouble(Curve::best).toArray(), curves.size() > 8 ? 0.9 : 1)[0];
  }

  private Optional<Contender> contender(
      Group group, String name, int[] rows, double sign, CurveSource.Clock clock) {
    List<Curve> curves = new ArrayList<>();
    List<Point> paces = new ArrayList<>();
    int unusable = 0;
    int gaps = 0;
    for (int[] cell : scale.split(rows)) {
      double at = scale.at(cell[0]);
      double[] times = source.paces(cell, time, clock);
      if (times.length > 0) {
        paces.add(new Point(new Site(at, 1), times));
      }
      unusable +=
          (int)
              IntStream.of(cell)
                  .filter(
                      row ->
                          !source.hasValue(row)
                              && (clock != CurveSource.Clock.PER_ITERATION || time.isMissing(row)))
                  .count();
      boolean rowsLack =
          !source.steps().isEmpty() && !IntStream.of(cell).allMatch(source::hasValue);
      for (CurveSource.Trail trail : source.trails(cell)) {
        SortedMap<Double, Double> values = new TreeMap<>(trail.values());
        gaps += values.values().removeIf(value -> !Double.isFinite(value)) || rowsLack ? 1 : 0;
        values.replaceAll((iteration, value) -> sign * value);
        if (values.size() > 1) {
          curves.add(new Curve(at, values));
        } else {
          unusable += trail.rows().length;
        }
      }
    }
    String who = name.isEmpty() ? "" : name + ", ";
    if (gaps > 0) {
      answer.note(
          group.own(
              Notice.info(
                      "curve-not-finite",
                      "Some curves have values that are missing or not finite, as when training diverges. Only their finite values are used.")
                  .at(who + "up to " + Words.count(gaps, "curve"))));
    }
    boolean lost = curves.isEmpty() || paces.isEmpty();
    if (lost || unusable > 0) {
      answer.note(
          group.own(
              Notice.info("curve-missing", "Runs that lack a curve or a time are left out.")
                  .at(who + Words.count(lost ? rows.length : unusable, "run"))));
    }
    if (lost) {
      return Optional.empty();
    }
    Series series = new Series(paces);
    return Optional.of(
        new Contender(
            name,
            new Progress(curves),
            series,
            paces.size() > 1 ? new Forecast(series, Model.AUTO, question.confidence()) : null,
            request.model().equals("auto")
                ? null
                : Progress.Method.valueOf(request.model().toUpperCase(Locale.ROOT)),
            question.confidence()));
  }
}
