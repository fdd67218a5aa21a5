package dev.tunelens;

import dev.tunelens.internal.analyses.compare.Compare;
import dev.tunelens.internal.analyses.describe.Describe;
import dev.tunelens.internal.analyses.history.RunHistory;
import dev.tunelens.internal.analyses.impact.Impact;
import dev.tunelens.internal.analyses.paper.Paper;
import dev.tunelens.internal.analyses.queries.Queries;
import dev.tunelens.internal.analyses.recommend.Recommend;
import dev.tunelens.internal.analyses.runs.RunsTable;
import dev.tunelens.internal.analyses.search.NearTop;
import dev.tunelens.internal.analyses.search.Search;
import dev.tunelens.internal.analyses.stages.Stages;
import dev.tunelens.internal.analyses.stages.StatelessFunctions;
import dev.tunelens.internal.analyses.strategies.Strategies;
import dev.tunelens.internal.analyses.suggest.Suggest;
import dev.tunelens.internal.analyses.summary.Summary;
import dev.tunelens.internal.analyses.workloads.Workloads;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Options;
import dev.tunelens.internal.collect.ProgressNotes;
import dev.tunelens.internal.collect.Recording;
import dev.tunelens.internal.collect.SparkInstallation;
import dev.tunelens.internal.collect.SweepFile;
import dev.tunelens.internal.collect.remote.ClusterLoad;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.estimate.BaselineSearch;
import dev.tunelens.internal.estimate.Condition;
import dev.tunelens.internal.estimate.Costs;
import dev.tunelens.internal.estimate.Requirement;
import dev.tunelens.internal.findings.write.HandedOut;
import dev.tunelens.internal.load.rawtable.TablesawTable;
import dev.tunelens.internal.load.samples.SampleRows;
import dev.tunelens.internal.load.tables.Join;
import dev.tunelens.internal.load.tables.RunTables;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.RoleOverrides;
import dev.tunelens.internal.model.runs.RowFilter;
import dev.tunelens.internal.model.runs.Runs;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tech.tablesaw.api.Table;

/**
 * Runs that were read from traces, and the choices under which to analyse them. It is immutable:
 * each choice returns a new study that shares the runs.
 *
 * <pre>{@code
 * var kmeans = Study.read("sample-traces/mllib").where("method", "KM");
 * kmeans.impact("train_time").print();
 * }</pre>
 *
 * <p>Any method may throw {@link TraceException}.
 */
public final class Study {
  /** As they are apart from the grouping, which a later call may change. */
  private final Runs runs;

  private final AnalysisInput input;

  private Study(Runs runs, AnalysisOptions options) {
    List<String> by = options.by;
    this.runs = runs;
    this.input = new AnalysisInput(by == null ? runs : RoleOverrides.groupedBy(runs, by), options);
  }

  AnalysisInput input() {
    return input;
  }

  /**
   * Reads runs, recognising each input's format by its content. Damaged files are named in {@link
   * #notes}, and the rest are read.
   *
   * @param inputs files, folders, or {@code -} for standard input
   * @return the runs of all inputs
   */
  public static Study read(String... inputs) {
    return read(Inputs.of(inputs));
  }

  /**
   * Reads runs from inputs that were listed already.
   *
   * @param inputs the inputs
   * @return the runs of all inputs
   */
  public static Study read(Inputs inputs) {
    return new Study(inputs.runs(), AnalysisOptions.DEFAULT);
  }

  /**
   * Reads runs from local paths.
   *
   * @param input a file or a folder
   * @param more further ones
   * @return the runs of all inputs
   */
  public static Study read(Path input, Path... more) {
    return read(
        Stream.concat(Stream.of(input), Stream.of(more))
            .map(Path::toString)
            .toArray(String[]::new));
  }

  /**
   * Reads runs of a given format.
   *
   * @param format a name that {@code --from} takes, such as {@code dml}
   * @param inputs files, folders, or {@code -} for standard input
   * @return the runs of all inputs
   */
  public static Study readAs(String format, String... inputs) {
    return read(Inputs.of(inputs).as(format));
  }

  /**
   * Takes the runs in a table of your own, one in each row. Roles are found as they are for a CSV
   * file, so check them with {@link #describe}.
   *
   * @param table it is copied, and may be changed afterwards
   * @return its runs
   */
  public static Study of(Table table) {
    return new Study(RunTables.of(TablesawTable.of(table)), AnalysisOptions.DEFAULT);
  }

  /**
   * Runs a sweep on Spark, or resumes it, and reads what it recorded. Outside the launcher, this
   * needs {@code SPARK_HOME}, and the system property {@code tunelens.spark.jar} set to the path of
   * {@code tunelens-spark.jar}.
   *
   * @param sweepFile the sweep, in YAML
   * @param folder a new folder for the traces, or this sweep's own
   * @return the recorded runs, those that failed included; {@link #notes} has the warnings
   */
  public static Study collect(Path sweepFile, Path folder) {
    return collect(sweepFile, folder, note -> {});
  }

  /**
   * As {@link #collect(Path, Path)}, and tells how it goes.
   *
   * @param sweepFile the sweep, in YAML
   * @param folder a new folder for the traces, or this sweep's own
   * @param progress gets a note for each run as it ends: a warning if it did not finish
   * @return the recorded runs
   */
  public static Study collect(Path sweepFile, Path folder, Consumer<Note> progress) {
    List<NoteEntry> notes =
        new Recording(SweepFile.read(sweepFile))
            .record(
                folder,
                SparkInstallation::find,
                new ProgressNotes(note -> Note.of(List.of(note)).forEach(progress)));
    return new Study(Inputs.of(folder.toString()).runs().noting(notes), AnalysisOptions.DEFAULT);
  }

  /**
   * Checks a sweep file and lists its runs, without Spark.
   *
   * @param sweepFile the sweep, in YAML
   * @return the table {@code plan}, and a warning for each setting that is likely to mislead
   */
  public static Result plan(Path sweepFile) {
    return new Result(new Recording(SweepFile.read(sweepFile)).plan());
  }

  /**
   * Reads event logs or sweep folders as a Spark job, and gives the same study as {@link #read}. It
   * uses the Spark in {@code SPARK_HOME}, with that one's settings and credentials.
   *
   * @param master the cluster's URL, as {@code spark-submit} takes it
   * @param inputs files, folders or globs that Hadoop can read, on every node
   * @return the runs of all inputs
   */
  public static Study readOn(String master, String... inputs) {
    return new Study(ClusterLoad.read(master, List.of(inputs)), AnalysisOptions.DEFAULT);
  }

  /**
   * Makes hyper-parameters of columns, whatever role they were read with.
   *
   * @param columns names that {@link #describe} lists
   * @return the study with that change
   */
  public Study parameter(String... columns) {
    return recast(
        "param", columns, (all, names) -> RoleOverrides.asParameters(all, names, Layer.HYPER));
  }

  /**
   * Makes platform parameters of columns, whatever role they were read with.
   *
   * @param columns names that {@link #describe} lists
   * @return the study with that change
   */
  public Study platformParameter(String... columns) {
    return recast(
        "platform-param",
        columns,
        (all, names) -> RoleOverrides.asParameters(all, names, Layer.PLATFORM));
  }

  /**
   * Makes metrics of columns of numbers that were read with another role.
   *
   * @param columns names that {@link #describe} lists
   * @return the study with that change
   */
  public Study metric(String... columns) {
    return new Study(RoleOverrides.asMetrics(runs, List.of(columns)), input.options());
  }

  /**
   * Says that columns are metrics that are better low. They are then among those analysed by
   * default.
   *
   * @param columns names that {@link #describe} lists
   * @return the study with that change
   */
  public Study minimize(String... columns) {
    return recast(
        "minimize", columns, (all, names) -> RoleOverrides.directed(all, names, Better.LOW));
  }

  /**
   * Says that columns are metrics that are better high. They are then among those analysed by
   * default.
   *
   * @param columns names that {@link #describe} lists
   * @return the study with that change
   */
  public Study maximize(String... columns) {
    return recast(
        "maximize", columns, (all, names) -> RoleOverrides.directed(all, names, Better.HIGH));
  }

  /**
   * Leaves columns out. Runs that differ only in those become repeats. Ignoring {@code status}
   * counts every run as finished.
   *
   * @param columns names that {@link #describe} lists
   * @return the study with that change
   */
  public Study ignore(String... columns) {
    return recast("ignore", columns, RoleOverrides::without);
  }

  /**
   * Adds the columns of a side table. Its rows are matched to runs by {@code app_id}, or by another
   * id that both have, or else by all the columns that they share.
   *
   * @param file a CSV, TSV or JSON table with one row for each key
   * @return the study with that change
   */
  public Study join(String file) {
    return recast("join", new String[] {file}, (all, names) -> Join.of(all, file));
  }

  /**
   * Selects runs. Values are compared by meaning, so {@code 4} matches {@code 4.0}.
   *
   * @param column a context, parameter or label
   * @param value a value to keep; the empty string for unset
   * @param more other values to keep
   * @return the runs that have any of the values
   */
  public Study where(String column, Object value, Object... more) {
    List<String> values =
        Stream.concat(Stream.of(value), Stream.of(more)).map(String::valueOf).toList();
    return selected(
        RowFilter.where(runs, column, values), column, column + "=" + String.join(",", values));
  }

  /**
   * Keeps the runs that meet a condition, such as "train_time&lt;60", "started&gt;=2026-12-01" or
   * "model!=linear".
   *
   * @param condition any column, one of {@code = != < <= > >=}, and a value, which may have a unit,
   *     as in 10m or 4g
   * @return the narrowed study
   * @throws TraceException if the column is unknown or has no order, or no run is left
   */
  public Study where(String condition) {
    Condition parsed = Condition.parse(condition);
    return selected(parsed.select(runs), parsed.column(), parsed.text());
  }

  /**
   * Chooses the groups within which runs are compared. The default is by all context columns. A
   * column whose role was guessed becomes context.
   *
   * @param columns the grouping columns; none pools all runs
   * @return the study under that grouping
   */
  public Study by(String... columns) {
    Study grouped = new Study(runs, input.options().groupedBy(List.of(columns)));
    grouped.input.grouping();
    return grouped;
  }

  /**
   * Sets one parameter of the reference configuration. The others come from the format's own
   * baseline, where it has one.
   *
   * @param parameter the parameter, or a label that names one run, such as a trial's number
   * @param value its value in the baseline
   * @return the study with that baseline
   */
  public Study baseline(String parameter, Object value) {
    BaselineSearch.check(input.runs(), parameter, String.valueOf(value));
    return new Study(runs, input.options().baseline(parameter, String.valueOf(value)));
  }

  /**
   * Adds a constraint that a winning configuration's mean must meet. Constraints replace the
   * default one, which is quality within 1% of the baseline's.
   *
   * @param constraint such as {@code f1>=0.9} or {@code quality>=0.99*baseline}
   * @return the study with that constraint
   */
  public Study require(String constraint) {
    return new Study(runs, input.options().requiring(Requirement.parse(constraint, input.runs())));
  }

  /**
   * Adds the metric {@code cost}: each run's core-seconds and energy at these prices. If a column
   * has that name already, the new one is {@code cost_2}.
   *
   * @param perCoreHour the price of one core for an hour; 0 to leave cores out
   * @param perKwh the price of a kilowatt-hour; 0 to leave energy out
   * @return the study with that metric
   */
  public Study prices(double perCoreHour, double perKwh) {
    return new Study(Costs.priced(input.runs(), perCoreHour, perKwh), input.options());
  }

  /**
   * Sets the confidence of intervals.
   *
   * @param level from 0.5 to 0.9999; the default is 0.95
   * @return the study with that confidence
   */
  public Study confidence(double level) {
    Options.require(
        level >= 0.5 && level <= 0.9999,
        "The confidence must be from 0.5 to 0.9999, such as 0.95, not "
            + NumberText.exact(level)
            + ".");
    return with(options -> options.confidence = level);
  }

  /**
   * Sets the seed of any method that draws at random. The default is fixed.
   *
   * @param seed any number
   * @return the study with that seed
   */
  public Study seed(long seed) {
    return with(options -> options.seed = seed);
  }

  /**
   * Tells what was wrong or unusual in the input.
   *
   * @return the loaders' notes, warnings first
   */
  public List<Note> notes() {
    return Note.of(input.runs().notes());
  }

  /**
   * Tells what was read, and how.
   *
   * @return the tables {@code describe} (a row for each column), {@code groups} and {@code inputs}
   */
  public Result describe() {
    return new Result(Describe.of(input));
  }

  /**
   * Lists the runs.
   *
   * @param metrics the metrics to show; none for all
   * @return the tables {@code runs}, with one row for each, and {@code curves}
   */
  public Result runs(String... metrics) {
    return new Result(RunsTable.of(input, List.of(metrics)));
  }

  /**
   * Reads the raw rows behind the selected runs from their files, which must still be there. Every
   * row is held in memory, so select few runs of a large trace.
   *
   * @param kind {@code cpu}, {@code memory}, {@code network} or {@code tasks}; an event log has
   *     only tasks
   * @return the context, {@code run} (its id) and {@code row} (its place in {@link #runs}), and
   *     then the file's own columns in their own units
   */
  public Table samples(String kind) {
    runs.origins().forEach(origin -> HandedOut.from(origin.files()));
    return SampleRows.of(input.runs(), kind);
  }

  /**
   * Gives distributions in each group.
   *
   * @param metrics the metrics to sum up; none for all
   * @return the tables {@code summary} (over runs) and {@code samples} (over samples and tasks)
   */
  public Result summary(String... metrics) {
    return new Result(Summary.of(input, List.of(metrics)));
  }

  /**
   * Ranks the parameters in each group, and says which differences are more than noise.
   *
   * @param metrics the metrics to explain; none for the headline ones
   * @return the tables {@code impact}, {@code levels}, {@code interactions}, {@code noise} and
   *     {@code failures}
   */
  public Result impact(String... metrics) {
    return new Result(Impact.of(input, List.of(metrics)));
  }

  /**
   * Ranks the parameters by how well they tell the best configurations from the good ones.
   *
   * @param top the fraction of the configurations that are the best, such as 0.1; at most 0.5
   * @param metrics the metrics to rank by; none for the headline ones
   * @return the table {@code impact}, with each parameter's share and verdict
   */
  public Result impactNearTop(double top, String... metrics) {
    return new Result(NearTop.of(input, top, List.of(metrics)));
  }

  /**
   * Compares tuning the hyper-parameters, the platform, one after the other, and both at once.
   *
   * @param metrics the metrics to tune for; none for the headline ones
   * @return the tables {@code strategies}, {@code joint}, {@code budget}, {@code layers} and {@code
   *     tradeoff}, and {@code tuners}, which is computed each time that it is asked for by name
   */
  public Result strategies(String... metrics) {
    List<String> names = List.of(metrics);
    return new Result(Strategies.of(input, names), () -> Strategies.withTuners(input, names));
  }

  /**
   * Tells what carries over between workloads: which parameters matter in all of them, what to try
   * first on a new one, and which are alike.
   *
   * @param metrics the metrics to rank parameters by; losses are those of the first
   * @return the tables {@code workloads}, {@code portfolio}, {@code transfer}, {@code similar} and
   *     {@code kinship}
   * @throws TraceException if a metric is unknown or has no direction
   */
  public Result workloads(String... metrics) {
    return new Result(Workloads.of(input, List.of(metrics)));
  }

  /**
   * Finds when the runs got slower or faster, in steps or steadily, and what changed there.
   *
   * @param metrics the metrics to follow; none for the headline ones
   * @return the tables {@code history} and {@code timeline}
   * @throws TraceException if a metric is unknown
   */
  public Result history(String... metrics) {
    return history(Double.NaN, metrics);
  }

  /**
   * Does the same, with a gate on the latest runs. If that fails, a takeaway has the code {@code
   * history-gate-failed}.
   *
   * @param tolerance the fraction by which a metric may get worse, such as 0.1
   * @param metrics the metrics to follow; none for the headline ones
   * @return those tables, and {@code gate}
   * @throws TraceException if a metric is unknown or has no direction
   */
  public Result history(double tolerance, String... metrics) {
    return new Result(RunHistory.of(input, List.of(metrics), tolerance));
  }

  /**
   * Recomputes the figures of Djebrouni et al. (Middleware 2023), and judges its claims. On the
   * paper's own traces it also compares each heat-map cell with the published one.
   *
   * @return the tables {@code paper}, {@code claims} and {@code boxes}, and where the runs allow,
   *     {@code strategies}, {@code joint}, {@code layers} and {@code confounded}
   */
  public Result paper() {
    return new Result(Paper.of(input));
  }

  /**
   * Picks the configuration to ship in each group, under the constraints of {@link #require}.
   *
   * @param metrics the metrics of the Pareto front, of which the first picks the winner; none for
   *     the headline ones
   * @return the tables {@code recommend}, {@code candidates}, {@code settings}, {@code ablation},
   *     {@code ship} and {@code ship_settings}
   * @see Result#emit(String)
   */
  public Result recommend(String... metrics) {
    return new Result(Recommend.of(input, List.of(metrics)));
  }

  /**
   * Tells how each search went and whether to go on, and compares the tuners at equal budget.
   *
   * @param metrics the first is the one to follow; none for the one that {@link #recommend} takes
   * @return the tables {@code search}, {@code progress}, {@code tuners}, {@code pruning}, {@code
   *     space} and {@code learning_curves}. With more than four searches, {@code space} is computed
   *     each time that it is asked for by name
   */
  public Result search(String... metrics) {
    List<String> names = List.of(metrics);
    return new Result(Search.of(input, names), () -> Search.withSpace(input, names));
  }

  /**
   * Says which five runs to make next in each group.
   *
   * @param metrics the first is the one to improve; none for the one that {@link #recommend} takes
   * @return the tables of {@link #suggest(int, String...)}
   */
  public Result suggest(String... metrics) {
    return suggest(Suggest.USUAL_COUNT, metrics);
  }

  /**
   * Says which runs to make next in each group, under the constraints of {@link #require}.
   *
   * @param count how many, from 1 to 100
   * @param metrics the first is the one to improve; none for the one that {@link #recommend} takes
   * @return the tables {@code suggest}, {@code settings} and {@code ranges}
   * @see Result#emit(String)
   */
  public Result suggest(int count, String... metrics) {
    return new Result(Suggest.of(input, List.of(metrics), count));
  }

  /**
   * Tells whether other runs beat these, in each context that both have.
   *
   * @param candidate the other runs
   * @param metrics the metrics to compare; none for the headline ones
   * @return the tables {@code compare}, {@code settings} and, for event logs, {@code
   *     stage_changes}, {@code query_changes} and {@code operator_changes}
   */
  public Result compare(Study candidate, String... metrics) {
    return compare(candidate, Double.NaN, metrics);
  }

  /**
   * Compares the only two configurations in these runs. The baseline is the one with a name such as
   * {@code before} or {@code old}, or else that of the first run.
   *
   * @param tolerance the fraction by which a metric may get worse; NaN for no gate
   * @param metrics the metrics to compare; none for the headline ones
   * @return the tables {@code compare} and {@code settings}
   */
  public Result compareTwo(double tolerance, String... metrics) {
    return new Result(Compare.ofTwo(input, List.of(metrics), tolerance));
  }

  /**
   * Compares, and holds the candidate to a gate. The first takeaway's code is {@code gate-passed}
   * or {@code gate-failed}.
   *
   * @param candidate the other runs
   * @param tolerance the fraction by which a metric may get worse, such as 0.05
   * @param metrics the metrics to compare; none for the headline ones
   * @return the tables {@code compare}, {@code settings} and, for event logs, {@code
   *     stage_changes}, {@code query_changes} and {@code operator_changes}
   */
  public Result compare(Study candidate, double tolerance, String... metrics) {
    return new Result(Compare.of(input, candidate.input, List.of(metrics), tolerance));
  }

  /**
   * Shows where the time of Spark applications went, and what might shorten it.
   *
   * @return the tables {@code stages}, {@code applications}, {@code failures}, {@code advice},
   *     {@code settings}, {@code memory}, {@code what_if}, {@code elasticity}, {@code caching},
   *     {@code iterations} and {@code cores}
   * @see Result#emit(String)
   */
  public Result stages() {
    return stages(List.of());
  }

  /**
   * As {@link #stages()}, and predicts the time with other executors.
   *
   * @param slots numbers of tasks that could run at once; none for half, all and twice its own
   * @return the same tables
   */
  public Result stages(List<Integer> slots) {
    return new Result(Stages.of(input, null, slots));
  }

  /**
   * As {@link #stages()}, with your own figures for running each task as a stateless function.
   *
   * @param startupSeconds the delay before a function starts its task; the default is 2
   * @param megabytesPerSecond one function's bandwidth to storage; the default is 40
   * @return the same tables
   */
  public Result stages(double startupSeconds, double megabytesPerSecond) {
    return stages(startupSeconds, megabytesPerSecond, List.of());
  }

  /**
   * Combines {@link #stages(double, double)} and {@link #stages(List)}.
   *
   * @param startupSeconds the delay before a function starts its task
   * @param megabytesPerSecond one function's bandwidth to storage
   * @param slots numbers of tasks that could run at once
   * @return the same tables
   */
  public Result stages(double startupSeconds, double megabytesPerSecond, List<Integer> slots) {
    return new Result(
        Stages.of(input, new StatelessFunctions(startupSeconds, megabytesPerSecond), slots));
  }

  /**
   * Shows where the time of Spark SQL executions went, and what might shorten it.
   *
   * @return the tables {@code queries}, {@code operators}, {@code plan}, {@code query_stages},
   *     {@code failures}, {@code advice} and {@code settings}
   * @see Inputs#withSqlText()
   */
  public Result queries() {
    return new Result(Queries.of(input, true));
  }

  /**
   * Models time against total cores, executors or machines. {@link #sizing} offers more options.
   *
   * @param metrics the times to model; none for the runs' main one
   * @return the tables of {@link Sizing#scaling}
   */
  public Result scaling(String... metrics) {
    return sizing().scaling(metrics);
  }

  /**
   * Starts a question about how many machines to use.
   *
   * @return the question, with nothing chosen yet
   */
  public Sizing sizing() {
    return new Sizing(input);
  }

  /** Returns the number of runs, groups, parameters and metrics. */
  @Override
  public String toString() {
    return describe().takeaways().get(0).toString();
  }

  private Study with(Consumer<AnalysisOptions> change) {
    return new Study(runs, input.options().with(change));
  }

  private Study selected(Runs kept, String column, String text) {
    var selection = new AnalysisOptions.Selected(input.runs().column(column).name(), text);
    return new Study(
        kept,
        input.options().with(options -> options.where = Options.plus(options.where, selection)));
  }

  private Study recast(String flag, String[] columns, BiFunction<Runs, List<String>, Runs> change) {
    if (columns.length == 0) {
      return this;
    }
    return new Study(
        change.apply(runs, List.of(columns)),
        input
            .options()
            .with(
                options ->
                    options.columns =
                        Options.plus(options.columns, flag + " " + String.join(",", columns))));
  }
}
