package dev.tunelens.internal.analyses.queries;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.queries.QueriesSpec.OperatorRow;
import dev.tunelens.internal.analyses.queries.QueriesSpec.PlanRow;
import dev.tunelens.internal.analyses.queries.QueriesSpec.QueryRow;
import dev.tunelens.internal.analyses.queries.QueriesSpec.QueryStage;
import dev.tunelens.internal.analyses.stages.ApplicationRun;
import dev.tunelens.internal.analyses.stages.ApplicationTables;
import dev.tunelens.internal.analyses.stages.Diagnosis;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.model.runs.Applications;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.Operator;
import dev.tunelens.internal.model.spark.Query;
import dev.tunelens.internal.model.spark.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The SQL executions of each Spark application, with their plans and stages. */
public final class Queries {
  private static final int NAMED = 3;

  private Queries() {}

  public static boolean applies(Runs runs) {
    return Applications.byRow(runs).values().stream()
        .anyMatch(one -> !one.detail().queries().isEmpty());
  }

  /**
   * A report has the failures and the advice from {@code stages}, so there it is not {@code
   * diagnosed}.
   */
  public static Findings of(AnalysisInput input, boolean diagnosed) {
    FindingsBuilder builder = new FindingsBuilder(input, List.of());
    List<ApplicationRun> runs = applications(input, builder);
    ApplicationTables tables =
        new ApplicationTables(
            input,
            diagnosed
                ? QueriesSpec.ANALYSIS.tables()
                : List.of(QueryRow.TABLE, OperatorRow.TABLE, PlanRow.TABLE, QueryStage.TABLE));
    List<SqlExecution> all = runs.stream().flatMap(run -> SqlExecution.of(run).stream()).toList();
    all.forEach(execution -> add(tables, execution));
    boolean several = runs.size() > 1;
    Diagnosis diagnosis = diagnosed ? new Diagnosis(tables, runs, builder) : null;
    List<CitedTakeaway> takeaways =
        new ArrayList<>(diagnosis == null ? List.of() : diagnosis.failures());
    failed(all, several).ifPresent(takeaways::add);
    if (!several && !all.isEmpty()) {
      takeaways.add(
          tables.citing(
              QueriesSpec.TIME_SPENT, timeSpent(runs.get(0).application()), QueryRow.TABLE, 0));
    }
    takeaways.addAll(slowest(all, several));
    if (diagnosis != null) {
      takeaways.addAll(diagnosis.advice(QueryRow.TABLE));
    }
    return builder.findings(QueriesSpec.ANALYSIS, tables.build(), takeaways);
  }

  private static List<ApplicationRun> applications(AnalysisInput input, FindingsBuilder builder) {
    List<ApplicationRun> runs =
        ApplicationRun.of(Applications.byRow(input.runs()), builder.groups()).stream()
            .filter(run -> run.application().detail().recorded())
            .toList();
    if (runs.isEmpty()) {
      throw TraceException.input(
          "These runs have no queries, which only Spark event logs record. Name a log, or a folder of them. A study that was saved without its queries must be read from its logs again.");
    }
    long without =
        input.runs().size()
            - runs.stream().filter(run -> !run.application().detail().queries().isEmpty()).count();
    if (without > 0) {
      builder.note(
          NoteCode.NO_QUERIES
              .note("Some runs have no SQL executions on record. For programs on RDDs, use stages.")
              .at(Words.count(without, "run")));
    }
    return runs;
  }

  private static void add(ApplicationTables tables, SqlExecution execution) {
    ApplicationRun run = execution.run();
    tables.add(QueryRow.TABLE, run, execution);
    for (OperatorNode node : OperatorNode.of(execution)) {
      tables.add(PlanRow.TABLE, run, node);
      for (Operator.Reading reading : node.operator().metrics()) {
        tables.add(OperatorRow.TABLE, run, new OperatorMetric(node, reading));
      }
    }
    for (Stage stage : execution.stages()) {
      tables.add(QueryStage.TABLE, run, new ExecutionStage(execution, stage));
    }
  }

  private static String timeSpent(Application application) {
    List<Query> queries = application.detail().queries();
    double covered = 0;
    double reached = Double.NEGATIVE_INFINITY;
    for (Query query :
        queries.stream()
            .filter(one -> one.duration() >= 0)
            .sorted(Comparator.comparingDouble(Query::start))
            .toList()) {
      covered += Math.max(0, query.end() - Math.max(query.start(), reached));
      reached = Math.max(reached, query.end());
    }
    long unfinished = queries.stream().filter(one -> Double.isNaN(one.end())).count();
    DoubleFunction<String> time = NumberText.durations(covered, application.duration());
    return "%s ran for %s of the application's %s%s."
        .formatted(
            count(queries.size()),
            time.apply(covered),
            time.apply(application.duration()),
            unfinished > 0 ? ", not counting " + unfinished + " with no end" : "");
  }

  private static Optional<CitedTakeaway> failed(List<SqlExecution> all, boolean several) {
    List<Integer> rows =
        IntStream.range(0, all.size())
            .filter(i -> all.get(i).query().status().equals(Query.FAILED))
            .boxed()
            .toList();
    List<String> each =
        rows.stream()
            .map(all::get)
            .map(
                one ->
                    label(one, several)
                        + (one.query().error().isEmpty() ? "" : " with " + one.query().error()))
            .toList();
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            citing(
                QueriesSpec.FAILED,
                "%s failed: %s.".formatted(count(rows.size()), Words.list(each, NAMED)),
                rows));
  }

  private static List<CitedTakeaway> slowest(List<SqlExecution> all, boolean several) {
    // A command's work is done by the executions nested in it, which say more.
    Set<List<Object>> outer =
        all.stream()
            .filter(one -> one.query().isNested() && !one.stages().isEmpty())
            .map(one -> List.<Object>of(one.run().row(), one.query().root()))
            .collect(Collectors.toSet());
    List<Integer> rows =
        IntStream.range(0, all.size())
            .filter(i -> all.get(i).query().duration() > 0)
            .filter(
                i ->
                    !all.get(i).stages().isEmpty()
                        || !outer.contains(
                            List.<Object>of(all.get(i).run().row(), all.get(i).query().id())))
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -all.get(i).query().duration()))
            .limit(NAMED)
            .toList();
    return rows.stream()
        .filter(i -> all.get(i).query().duration() >= all.get(rows.get(0)).query().duration() / 10)
        .map(
            i -> {
              SqlExecution one = all.get(i);
              String name = "Q" + label(one, several).substring(1);
              String verdict = i.equals(rows.get(0)) ? " is the slowest." : " is slow too.";
              return citing(QueriesSpec.SLOWEST, name + verdict + "\nIt" + took(one), List.of(i));
            })
        .toList();
  }

  private static String took(SqlExecution one) {
    double duration = one.query().duration();
    double driver = duration - Stage.covered(one.stages());
    boolean onDriver = driver > duration / 4;
    DoubleFunction<String> time =
        NumberText.durations(
            duration, one.slowestStage().map(Stage::duration).orElse(0.0), onDriver ? driver : 0);
    String text = " took " + time.apply(duration);
    if (one.slowestStage().isEmpty()) {
      return text + ", all on the driver.";
    }
    Stage stage = one.slowestStage().get();
    String operators = one.run().application().detail().of(stage).summary();
    return "%s, of which %s went to stage %s%s%s."
        .formatted(
            text,
            time.apply(stage.duration()),
            stage.id(),
            operators.isEmpty() ? "" : " (" + operators + ")",
            onDriver ? " and " + time.apply(driver) + " to the driver" : "");
  }

  private static String label(SqlExecution one, boolean several) {
    return one.query().label() + (several ? " of " + one.run().application().label() : "");
  }

  private static CitedTakeaway citing(TakeawayCode code, String text, List<Integer> rows) {
    return CitedTakeaway.of(code, text, "", QueryRow.TABLE.name(), rows);
  }

  private static String count(int queries) {
    return Words.number(queries) + (queries == 1 ? " query" : " queries");
  }
}
