package dev.tunelens.internal.base;

import static dev.tunelens.internal.base.NoteCode.About.ANSWER;
import static dev.tunelens.internal.base.NoteCode.About.INPUT;
import static dev.tunelens.internal.base.NoteCode.About.INTERCONNECTS;
import static dev.tunelens.internal.base.NoteCode.About.JOB_LOGS;
import static dev.tunelens.internal.base.NoteCode.About.REQUEST_LOGS;
import static dev.tunelens.internal.base.NoteEntry.Kind.DOUBT;
import static dev.tunelens.internal.base.NoteEntry.Kind.INFO;
import static dev.tunelens.internal.base.NoteEntry.Kind.WARNING;

import java.util.List;
import java.util.Map;

/**
 * The catalogue of notes. It generates their page in the manual, so meanings are in Markdown.
 * Programs rely on the codes, which are the labels.
 */
public enum NoteCode implements Labelled {
  FILE_SKIPPED(
      INPUT, WARNING, "A file could not be read, or does not belong to its folder's format"),
  FILE_CUT(INPUT, WARNING, "A file is truncated. The rows before that point were read"),
  DATABASE_SKIPPED(
      INPUT,
      WARNING,
      "A [database](stores.md#sqlite) is truncated, locked, encrypted, unreachable, or neither Optuna's nor MLflow's"),
  TABLES_BESIDE_STORE(INPUT, WARNING, "A folder holds a store, so its tables were not read"),
  ROWS_SKIPPED(INPUT, WARNING, "Rows could not be read. The first is named, with its line"),
  LFS_POINTER(INPUT, WARNING, "A file is a Git LFS pointer. Run `git lfs pull`"),
  SETTINGS_UNKNOWN(INPUT, WARNING, "Runs have an id that `configuration.csv` does not list"),
  SAMPLES_DISAGREE(INPUT, WARNING, "A sample file has lost rows"),
  SAMPLES_REPEATED(INPUT, WARNING, "A sample file holds some rows twice"),
  SHEET_SKIPPED(
      INPUT,
      WARNING,
      "A sheet holds numbers under other columns than the workbook's largest, and was not read"),
  FORMULA_UNSAVED(
      INPUT,
      WARNING,
      "Formulas have no saved result, and count as missing. Save the workbook from a spreadsheet program"),
  FORMULA_ERRORS(
      INPUT, WARNING, "Formulas end in an error such as `#DIV/0!`, and count as missing"),
  CONSTRAINTS_UNREAD(
      INPUT, DOUBT, "Ax's constraints between parameters are not applied to suggestions"),
  MEMORY_CUMULATIVE(
      INPUT, WARNING, "hyperfine's memory is the maximum of all commands so far, and is left out"),
  SETTINGS_SCHEDULED(INPUT, WARNING, "Settings changed within each trial, so they are not ranked"),
  RESULTS_UNRECORDED(INPUT, WARNING, "Hydra's job folders hold no results"),
  TABLE_EMPTY(INPUT, WARNING, "A table has a header and no rows"),
  VALUES_UNREADABLE(
      INPUT,
      WARNING,
      "Cells of a metric are not numbers, and count as missing. The first is named"),
  UNITS_MIXED(
      INPUT,
      WARNING,
      "A column mixes percentages or times with bare numbers. `85.1` among `91%` or `0.9`, and `500` among `12 min`, count as missing"),
  ROLE_UNSURE(
      INPUT,
      DOUBT,
      "A guessed role is a [close call](run-tables.md#close-calls). The note has the flag that settles it"),
  REQUESTS_LOST(
      INPUT, DOUBT, "A run of a load test lost most of its requests, and counts as failed"),
  RUNS_IDENTICAL(
      INPUT,
      DOUBT,
      "Rows of one file repeat earlier ones in every column, and may be [copies](run-tables.md#copies). They are kept"),
  REQUESTS_AS_RUNS(
      INPUT,
      DOUBT,
      "A verb for runs was given a [log of requests](latency.md), and reads each row as a run"),
  STEPS_UNSURE(
      INPUT,
      DOUBT,
      "Rows look like the steps of runs and were read so, though no column's name says it"),
  STATUS_UNKNOWN(INPUT, WARNING, "A status word is not known, so its runs count as unfinished"),
  JOIN_INCOMPLETE(INPUT, WARNING, "Runs have no row in the table that `--join` names"),
  LOG_UNFINISHED(INPUT, WARNING, "An event log has no end, and its run is left out of rankings"),
  LOG_COMPACTED(INPUT, WARNING, "An event log was compacted, and its run is left out of rankings"),
  LOG_DAMAGED(INPUT, WARNING, "An event log is damaged, and its run is left out of rankings"),
  LINE_TOO_LONG(INPUT, WARNING, "An event log has a line of over 256 MB, and was skipped"),
  PLAN_REFUSED(
      INPUT,
      DOUBT,
      "A query's plan is malformed or past the [limits](queries.md#limits), so its operators are left out"),
  EVENTS_DROPPED(
      INPUT,
      WARNING,
      "Tasks ended that never started in the log, and are not in its sums. It gets no advice"),
  TASKS_MISSING(
      INPUT,
      WARNING,
      "An event log lacks the ends or metrics of some tasks, so sums over its tasks are missing and it gets no advice"),
  TAG_SKIPPED(INPUT, WARNING, "A `spark.tunelens.metric` tag is not a number"),
  SWEEP_INCOMPLETE(
      INPUT,
      WARNING,
      "While recording: a run did not finish, or the recording was interrupted. The same command resumes"),
  RUN_DISTURBED(
      INPUT,
      WARNING,
      "From `collect`: a run finished though an executor was lost or released. The traces do not record that, so leave the run out or record it again"),
  SWEEP_SETTING(
      INPUT,
      WARNING,
      "From `Study.collect`: the master ignores a setting, or no strategy tries its values"),
  COLUMN_RENAMED(
      INPUT,
      INFO,
      "A column's name was taken, by another column or by one of the result's own, so it got a suffix"),
  SECRETS_HIDDEN(
      INPUT,
      INFO,
      "Columns held [passwords, keys or tokens](command-line.md#secrets-and-your-files), which are now `[hidden]`"),
  RESULTS_IGNORED(
      INPUT, INFO, "Files in a folder are results that tunelens wrote, or hold settings alone"),
  DIRECTION_DECLARED(
      INPUT,
      INFO,
      "A tool declares both directions for a metric, so `--minimize` or `--maximize` left them as they are"),
  SWEEP_PROGRESS(
      INPUT, INFO, "While recording: a line for each run, or on a terminal a progress bar"),
  ROLES_GUESSED(
      INPUT,
      INFO,
      "Which roles were [guessed](run-tables.md#how-roles-are-guessed), and not stated by the format or a flag"),
  DIRECTION_ASSUMED(INPUT, INFO, "Which way the answer takes to be better, for each metric"),
  STEPS_FOLDED(
      INPUT,
      INFO,
      "A table has a [row for each step](run-tables.md#other-layouts), and was read as a row for each run"),
  COLUMNS_SPREAD(
      INPUT, INFO, "A table has [names and values in two columns](run-tables.md#other-layouts)"),
  TABLE_TRANSPOSED(INPUT, INFO, "A table has a [column for each run](run-tables.md#other-layouts)"),
  COLUMN_DERIVED(
      INPUT,
      INFO,
      "Columns spell out other parameters, or are proportional to the machines or the data, so they are labels"),
  UNIT_ASSUMED(INPUT, INFO, "A time names no unit"),
  DIRECTION_INFERRED(INPUT, INFO, "An objective takes its direction from a metric that it equals"),
  TOTALS_SKIPPED(INPUT, INFO, "A closing row of totals was left out"),
  FILE_IGNORED(
      INPUT,
      INFO,
      "A file in a folder is not named as a table, or holds scalars that belong to no one run, and was left out"),
  FOLDERS_POOLED(
      INPUT,
      INFO,
      "Runs from several folders are one group, as most of those hold one configuration"),
  SETTINGS_UNRECORDED(
      INPUT, INFO, "The files hold no settings, so the run's name is the parameter"),
  TABLES_POOLED(INPUT, INFO, "Several tables were read as one"),
  TABLES_APART(INPUT, INFO, "Several tables were kept apart"),
  TABLE_JOINED(INPUT, INFO, "Tables were joined"),
  BLANK_AS_NONE(
      INPUT, INFO, "In Optuna's export, a blank choice that no other parameter explains is `None`"),
  FOLDS_AS_REPEATS(INPUT, INFO, "scikit-learn's folds are runs"),
  RUNS_DELETED(INPUT, INFO, "MLflow's deleted runs were left out"),
  PARENT_SKIPPED(INPUT, INFO, "An MLflow parent that only sums up its children was left out"),
  RUNS_REPEATED(INPUT, INFO, "[Copies](run-tables.md#copies) of runs count once"),
  LAST_REPORT_TAKEN(
      INPUT, INFO, "Ray Tune's trials report many times, and the last report was taken"),
  BUDGETS_DIFFER(INPUT, INFO, "Ray Tune's trials stopped at different iterations"),
  STATUS_UNRECORDED(INPUT, INFO, "Ray Tune's trials are never marked as done"),
  WHOLE_SWEEP(INPUT, INFO, "The input is part of a sweep folder, and all of that was read"),
  RECORDINGS_APART(
      INPUT, INFO, "Several folders record one workload, and are kept apart as clusters"),
  SWEEP_EMPTY(INPUT, INFO, "A sweep folder records no runs"),
  TIME_RECOVERED(INPUT, INFO, "Training times were recovered from samples"),
  TIME_MISSING(INPUT, INFO, "Training times could not be recovered from samples"),
  SAMPLES_REPAIRED(
      INPUT, INFO, "Copied sample rows were dropped, and counters turned into differences"),
  REPLICAS_ASSUMED(
      INPUT, INFO, "Pollux curves were given a number of replicas from their batch sizes"),
  ENERGY_DOUBTFUL(INPUT, INFO, "Energy does not follow time in a sweep"),
  NO_QUERIES(INPUT, INFO, "Some runs have no SQL executions on record"),
  REPLAY_DECLINED(
      INPUT,
      INFO,
      "No time is predicted for `--slots`: the log lacks its tasks' times, or a replay at its own size misses"),
  LOG_COPY(INPUT, INFO, "Copies of an event log count once"),
  ID_RENAMED(INPUT, INFO, "Different applications have one id, and get a suffix"),
  SETTINGS_WITHHELD(INPUT, INFO, "Settings differ, but hold free text that may be private"),
  NAME_DEFAULT(
      INPUT, INFO, "Several logs have a shell's default name, and may be of different programs"),
  VERSIONS_MIXED(INPUT, INFO, "One job ran on several versions of Spark"),
  NOT_MEASURED(
      INPUT,
      INFO,
      "From `Study.collect`: energy, or an application's tasks and load, could not be recorded"),
  NO_FIGURES(ANSWER, WARNING, "`--figures` wrote nothing, since the result has only tables"),
  SVG_SKIPPED(ANSWER, WARNING, "`--figures` found no Chrome or Chromium, and wrote CSV only"),
  NONE_ELIGIBLE(
      ANSWER, WARNING, "No configuration meets the constraints, so the nearest are shown"),
  CONSTRAINT_UNDEFINED(ANSWER, WARNING, "A constraint refers to a baseline that a group lacks"),
  GROUP_UNMATCHED(ANSWER, WARNING, "Only one side of a comparison has a group"),
  CANDIDATE_UNMEASURED(ANSWER, WARNING, "The candidate has no value of a metric"),
  GATE_UNDECIDED(
      ANSWER,
      WARNING,
      "The [gate](compare.md#the-gate) could not rule out a loss beyond its tolerance"),
  WINNER_CONFOUNDED(
      ANSWER, WARNING, "Something other than the settings may explain the winner's lead"),
  WINNER_UNRELIABLE(ANSWER, WARNING, "The winner loses runs, as do all that are eligible"),
  CANDIDATE_FAILS_MORE(
      ANSWER,
      WARNING,
      "The candidate's runs fail more often than the baseline's, by more than chance"),
  SETTINGS_POOLED(
      ANSWER,
      WARNING,
      "`scaling` treats runs with different settings as repeats. Add those to `--by`"),
  WORKLOAD_UNSHARED(
      ANSWER,
      INFO,
      "A workload ran too few of the configurations that the others share, so `workloads` leaves it out of losses"),
  GROUP_MIXED(ANSWER, WARNING, "`--by` pools runs of different contexts"),
  RUNS_UNFINISHED(ANSWER, INFO, "Runs that did not finish were left out"),
  VALUES_MISSING(ANSWER, INFO, "Runs that lack the metric were left out"),
  SETTINGS_UNSET(
      ANSWER, INFO, "Runs with no recorded settings in a layer were left out of effects"),
  PARAMETERS_TIED(ANSWER, INFO, "Parameters always move together, and are reported as one"),
  PARAMETER_UNMEASURED(ANSWER, INFO, "Too few of a parameter's levels have comparable runs"),
  NOTHING_VARIES(ANSWER, INFO, "A group has one configuration"),
  PARAMETER_CONSTANT(ANSWER, INFO, "A parameter has one value, so it is not ranked"),
  PARAMETERS_DEPENDENT(
      ANSWER,
      INFO,
      "An adaptive search has tied parameters to each other, which blurs their shares"),
  METRIC_LOGARITHMIC(
      ANSWER, INFO, "A few runs dwarf the rest, so the surrogate works on a log scale"),
  OUTLIERS_CLIPPED(ANSWER, INFO, "A few runs dwarf the rest, so the surrogate clips them"),
  CONFIGURATIONS_SAMPLED(ANSWER, INFO, "The surrogate was fitted to 20,000 of the configurations"),
  COST_DERIVED(ANSWER, INFO, "The formula of a cost that was worked out from other columns"),
  CONFIGURATIONS_UNMATCHED(
      ANSWER, INFO, "The sides of a comparison share only some of their configurations"),
  CONFIGURATIONS_POOLED(
      ANSWER, INFO, "The sides of a comparison share too few configurations to pair"),
  LARGEST_BUDGET(
      ANSWER, INFO, "Of successive halving, only the runs at the largest budget are ranked"),
  COMPARE_CONFOUNDED(ANSWER, INFO, "The sides of a comparison were measured on different data"),
  INTERACTIONS_UNKNOWN(ANSWER, INFO, "A one-factor sweep cannot show interactions"),
  REPEATS_IDENTICAL(ANSWER, INFO, "Repeats share a seed, and say nothing about other seeds"),
  REPEATS_ONE_SEED(ANSWER, INFO, "Runs that share a seed count as one observation of a score"),
  REPEATS_REPROPOSED(
      ANSWER,
      INFO,
      "A sampler ran some configurations again, too few or with identical results. Noise is unknown"),
  OUTLIERS_LEFT_OUT(
      ANSWER,
      INFO,
      "The named runs lie far from their repeats, and are left out of means and noise"),
  METRIC_ADJUSTED(
      ANSWER, INFO, "Estimates are adjusted for seeds, folds, a label or a drift in time"),
  RUNS_CENSORED(ANSWER, INFO, "Pruned, stopped or timed-out runs count against their settings"),
  ONE_BUDGET(
      ANSWER,
      INFO,
      "A search gave larger budgets only to its best, so one budget's runs are compared"),
  RUNS_OFF_GRID(ANSWER, INFO, "A run with a value of its own is left out of a grid"),
  BATCHES_DISAGREE(
      ANSWER,
      INFO,
      "One configuration differs between its ids or hosts. That spread counts as noise"),
  NOISE_FROM_RESIDUAL(ANSWER, INFO, "A grid has no repeats, so small effects may be missed"),
  BASELINE_ASSUMED(
      ANSWER, INFO, "A joint sweep marks no baseline, and was given that of the paper's sweeps"),
  BASELINE_BORROWED(
      ANSWER,
      INFO,
      "A sweep has no baseline, and is measured against that of another sweep of its workload"),
  BASELINE_MISSING(ANSWER, INFO, "A group has no baseline. Use `--baseline`"),
  BASELINE_UNMEASURED(ANSWER, INFO, "A group's baseline has no value of the metric"),
  RANGES_INFERRED(
      ANSWER,
      INFO,
      "The input does not record its search space, so `suggest` stays within the values that were tried"),
  GRID_REFINED(
      ANSWER,
      INFO,
      "Every combination was tried, so `suggest` goes between the values. Check that your program accepts them"),
  ONE_OBJECTIVE(
      ANSWER, INFO, "`suggest` and `search` follow one of several metrics. Choose it with `-m`"),
  ORDER_ASSUMED(
      ANSWER, INFO, "Trials have no numbers or start times, so `search` takes the file's order"),
  ORDER_UNKNOWN(
      ANSWER, INFO, "The file is sorted, or trial numbers restart, so `search` shows no progress"),
  TRIALS_UNFINISHED(
      ANSWER, INFO, "Trials of a search are still going, or ended for an unknown reason"),
  TUNERS_UNCOMPARED(ANSWER, INFO, "No two searches count as [rival tuners](search.md#tuners)"),
  CURVES_MISSING(ANSWER, INFO, "Pruners cannot be replayed on trials without curves"),
  CURVES_CUT(ANSWER, INFO, "Only stricter pruners can be replayed on curves that were pruned"),
  SPACE_KEPT(ANSWER, INFO, "The trials do not justify changing the search space"),
  TOP_ADAPTIVE(
      ANSWER,
      INFO,
      "A tuner chose the trials, so `impact --top` compares only those of about the same time"),
  NOTHING_TO_SUGGEST(
      ANSWER,
      INFO,
      "A group has no parameter that varies, no value of a metric, or nothing left to try"),
  TUNERS_NOT_REPLAYED(ANSWER, INFO, "A group is not a grid with repeats and an eligible baseline"),
  SEARCH_COST_PARTIAL(
      ANSWER, INFO, "Runs that did not finish took time that `search_seconds` leaves out"),
  NOT_LIKE_FOR_LIKE(ANSWER, INFO, "A sweep does not cross the two layers"),
  QUALITY_UNCHECKED(ANSWER, INFO, "Winners' quality could not be checked"),
  QUALITY_FROM_BEST(ANSWER, INFO, "Winners' quality was checked against the group's best"),
  QUALITY_CONFOUNDED(ANSWER, INFO, "Winners' quality was measured on another test set"),
  FIGURE_MISSING(ANSWER, INFO, "The input lacks the data for one of the paper's figures"),
  NOT_THE_RELEASE(ANSWER, INFO, "The input is not the paper's release"),
  SCALE_MISSING(ANSWER, INFO, "`scaling` left out runs with no scale"),
  SCALES_TOO_FEW(ANSWER, INFO, "`scaling` left out a group with too few distinct scales"),
  SCALE_CONFOUNDED(ANSWER, INFO, "Other settings change together with the scale"),
  PREDICTION_FAR(ANSWER, INFO, "A prediction is far outside the measured range"),
  SIZE_UNTESTED(ANSWER, INFO, "A prediction is for a size of data that never varied"),
  CLIFF_LIKELY(ANSWER, INFO, "A prediction is probably over a cliff"),
  NAIVE_UNBEATEN(ANSWER, INFO, "No model beats reusing the nearest measurement"),
  CURVES_READ(ANSWER, INFO, "How the time and the objective of curves were understood"),
  CURVE_MISSING(ANSWER, INFO, "Runs lack a curve or a time"),
  CURVE_NOT_FINITE(ANSWER, INFO, "A curve has gaps, NaN or infinity"),
  ANALYSIS_SKIPPED(ANSWER, INFO, "A report lacks a section, and why"),
  NO_STAGES(ANSWER, INFO, "A run has no stages to show"),
  NCCL_UNFINISHED(INTERCONNECTS, WARNING, "A test has no closing lines"),
  NCCL_WRONG_VALUES(INTERCONNECTS, WARNING, "A test's check of the data failed"),
  NCCL_ROW_SKIPPED(
      INTERCONNECTS, WARNING, "A row is cut, or its size, time and bandwidth do not agree"),
  RINGS_AT_LEAST(
      INTERCONNECTS,
      WARNING,
      "The search for rings reached its limit, so the counts are lower bounds"),
  NCCL_RANKS_UNKNOWN(
      INTERCONNECTS, INFO, "A log without its list of ranks was compared with others like it"),
  CEILING_UNKNOWN(INTERCONNECTS, INFO, "A test has no ceiling. The note says what to supply"),
  FABRIC_ASSUMED(INTERCONNECTS, INFO, "The links could be direct or switched"),
  SWITCH_UNEVEN(INTERCONNECTS, DOUBT, "Some GPUs have fewer links to the switch"),
  NOT_A_JOB_LOG(JOB_LOGS, WARNING, "A file is not a job log, and was not read"),
  SACCT_NO_HEADER(JOB_LOGS, WARNING, "`sacct` output has no header, and was not read"),
  SACCT_COLUMNS(
      JOB_LOGS, WARNING, "`sacct` output lacks the columns that the note names, and was not read"),
  JOBS_END_BEFORE_START(
      JOB_LOGS, WARNING, "Jobs end before they start, and count without a duration"),
  JOBS_START_BEFORE_SUBMIT(
      JOB_LOGS, WARNING, "Jobs start before they were submitted, and count without a wait"),
  JOBS_UNTIMED(JOB_LOGS, WARNING, "Jobs lack times, and count without them"),
  SACCT_CUT(
      JOB_LOGS,
      WARNING,
      "Ids or names were cut to a column's width, so different ones may look alike"),
  JOBS_REPEATED(JOB_LOGS, WARNING, "Jobs were listed twice, and count once"),
  JOBS_EXCEED_POOL(JOB_LOGS, WARNING, "Jobs are larger than the pool"),
  NOT_REPLAYED(JOB_LOGS, WARNING, "A group has nothing to replay"),
  CLOCKS_DISAGREE(
      JOB_LOGS,
      WARNING,
      "The clocks of the job log and the utilisation samples do not fit together"),
  CLOCKS_MIXED(JOB_LOGS, WARNING, "Some times have a time zone and others have none"),
  UTILIZATION_UNMATCHED(JOB_LOGS, WARNING, "Utilisation samples match no job"),
  CLOCKS_UNCHECKED(
      JOB_LOGS,
      INFO,
      "The clocks of the job log and the utilisation samples could not be compared"),
  MACHINE_LIST(JOB_LOGS, INFO, "What Philly's list of machines holds"),
  JOBS_RUNNING(JOB_LOGS, INFO, "Jobs are still running, and some figures leave them out"),
  JOBS_PENDING(JOB_LOGS, INFO, "Jobs are still waiting, and some figures leave them out"),
  JOBS_NEVER_STARTED(JOB_LOGS, INFO, "Jobs never started, and some figures leave them out"),
  JOBS_WITHOUT_GPUS(JOB_LOGS, INFO, "Jobs have no GPUs, and some figures leave them out"),
  JOBS_WITHOUT_SUBMIT_TIME(
      JOB_LOGS, INFO, "Jobs have no time of submission, and some figures leave them out"),
  ATTEMPTS_UNTIMED(JOB_LOGS, INFO, "Attempts have no times, and some figures leave them out"),
  JOB_STEPS(JOB_LOGS, INFO, "Slurm's job steps are not counted as jobs"),
  NOT_IN_LOG(JOB_LOGS, INFO, "The log does not record waits, states, attempts or utilisation"),
  JOBS_STATE_UNKNOWN(JOB_LOGS, INFO, "Jobs end in a state that is not known"),
  PARTLY_IN_LOG(
      JOB_LOGS,
      INFO,
      "The log has waits, states, attempts or utilisation for under 90% of its jobs. Figures on that rest on those jobs, and under 10% there is no takeaway"),
  POOL_INFERRED(JOB_LOGS, INFO, "The pool's size was taken from the log. Set it with `--gpus`"),
  RHO_DEFINITION(JOB_LOGS, INFO, "How finish-time fairness is defined. Set it with `--rho`"),
  REPLAY_ASSUMPTION(JOB_LOGS, INFO, "What the replay assumes"),
  REQUESTS_ALL_FAILED(REQUEST_LOGS, WARNING, "A log has no successful request"),
  BASELINE_UNKNOWN(REQUEST_LOGS, DOUBT, "Nothing shows which of a folder's logs came first"),
  HISTOGRAM_SKIPPED(
      REQUEST_LOGS, WARNING, "A file holds several histograms, and the first was read"),
  LATENCY_GATE_UNDECIDED(
      REQUEST_LOGS,
      WARNING,
      "For a log or a label, the [gate](latency.md#comparing-logs) could not rule out a slowdown beyond its limit"),
  REQUEST_COLUMNS(
      REQUEST_LOGS, INFO, "Which columns of a table were read as latency, time and outcome"),
  LATENCY_UNIT_UNKNOWN(REQUEST_LOGS, INFO, "Latencies name no unit"),
  HISTOGRAM_BOUNDS(REQUEST_LOGS, INFO, "A histogram gives percentiles only to within its buckets"),
  TRANSACTIONS_DROPPED(REQUEST_LOGS, INFO, "JMeter's totals of transactions were left out"),
  LABELS_TOO_MANY(REQUEST_LOGS, INFO, "Over 500 labels were pooled"),
  REDUNDANCY_ASSUMED(REQUEST_LOGS, INFO, "What the estimate for hedged requests assumes"),
  QUEUE_ASSUMED(REQUEST_LOGS, INFO, "What the estimate under load assumes"),
  ROUND_TRIPS_HALVED(REQUEST_LOGS, INFO, "Round trips were halved to give one-way delays");

  /** A part of the manual's page. */
  public enum About {
    INPUT,
    ANSWER,
    INTERCONNECTS,
    JOB_LOGS,
    REQUEST_LOGS
  }

  public final About about;
  public final NoteEntry.Kind kind;
  public final String meaning;

  NoteCode(About about, NoteEntry.Kind kind, String meaning) {
    this.about = about;
    this.kind = kind;
    this.meaning = meaning;
  }

  @Override
  public String label() {
    return Labelled.super.label().replace('_', '-');
  }

  /** Takes a sentence without the parts that vary, so that repeats can be folded. */
  public NoteEntry note(String message) {
    return new NoteEntry(label(), kind, message, "", Map.of(), List.of());
  }

  public boolean marks(NoteEntry note) {
    return is(note.code());
  }

  public boolean is(String code) {
    return code.equals(label());
  }
}
