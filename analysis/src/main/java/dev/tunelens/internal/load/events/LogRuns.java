package dev.tunelens.internal.load.events;

import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.DefaultName;
import dev.tunelens.internal.model.spark.SettingAliases;
import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Turns reduced logs into rows of runs. */
final class LogRuns {
  private static final Field STARTED = Field.of("started", Role.LABEL);

  private static final Field INPUT_SIZE = Field.metric("input_size", Unit.BYTES, Better.UNKNOWN);
  private static final Field TASK_TIME = cost("mean_task_time", Unit.SECONDS);
  private static final Field DURATION = cost("duration", Unit.SECONDS).asHeadline();

  private static final Memo<Map.Entry<String, String>, String> MEANING =
      new Memo<>(setting -> Level.setting(setting.getKey(), setting.getValue()).key());

  private record RunMetric(Field field, ToDoubleFunction<LogRun> value) {}

  private static final List<RunMetric> METRICS =
      List.of(
          new RunMetric(DURATION, run -> run.application().duration()),
          new RunMetric(
              cost("core_seconds", Unit.CORE_SECONDS).asHeadline(),
              run -> run.application().allocated()),
          total(cost("core_seconds_used", Unit.CORE_SECONDS), TaskTotals::busy),
          new RunMetric(cost("stage_time", Unit.SECONDS), run -> stageTime(run.application())),
          total(cost("executor_run_time", Unit.SECONDS), TaskTotals::runTime),
          total(cost("executor_cpu_time", Unit.SECONDS), TaskTotals::cpuTime),
          total(cost("gc_time", Unit.SECONDS), TaskTotals::gcTime),
          new RunMetric(
              TASK_TIME,
              run -> run.application().hasTaskSums() ? run.taskTimes().mean() : Double.NaN),
          new RunMetric(INPUT_SIZE, LogRun::inputSize),
          total(Field.metric("input_bytes", Unit.BYTES, Better.UNKNOWN), TaskTotals::input),
          total(Field.metric("output_bytes", Unit.BYTES, Better.UNKNOWN), TaskTotals::output),
          total(cost("shuffle_read_bytes", Unit.BYTES), TaskTotals::shuffleRead),
          total(cost("shuffle_write_bytes", Unit.BYTES), TaskTotals::shuffleWrite),
          total(cost("memory_spill_bytes", Unit.BYTES), TaskTotals::memorySpill),
          total(cost("disk_spill_bytes", Unit.BYTES), TaskTotals::diskSpill),
          new RunMetric(
              cost("peak_execution_memory", Unit.BYTES),
              run -> run.application().most(TaskTotals::peakMemory)),
          new RunMetric(cost("peak_heap", Unit.BYTES), LogRun::peakHeap),
          total(Field.metric("tasks", Unit.COUNT, Better.UNKNOWN), TaskTotals::count),
          total(cost("failed_tasks", Unit.COUNT), TaskTotals::failed),
          new RunMetric(cost("failed_jobs", Unit.COUNT), LogRun::failedJobs));

  private LogRuns() {}

  private static Field cost(String name, Unit unit) {
    return Field.metric(name, unit, Better.LOW).confoundedBy(INPUT_SIZE.name());
  }

  private static double stageTime(Application application) {
    boolean unknown = Stage.inOrder(application.stages()).isEmpty() && !application.hasTaskSums();
    return unknown ? Double.NaN : Stage.covered(application.stages());
  }

  private static RunMetric total(Field field, ToDoubleFunction<TaskTotals> figure) {
    return new RunMetric(field, run -> run.application().total(figure));
  }

  /** Adds a row for each application attempt, in the order of their starts, and returns them. */
  static List<Application> add(List<LogRun> found, RunsBuilder runs) {
    List<LogRun> distinct = withOneNamePerSetting(withoutCopies(found, runs));
    Set<String> varying = varying(distinct, run -> run.settings().platform());
    runs.declare(
        List.of(
            Field.APP_NAME,
            Field.APP_ID,
            Field.ATTEMPT,
            STARTED,
            Field.SPARK_VERSION,
            Field.SETTINGS_RECORDED));
    runs.declare(METRICS.stream().map(RunMetric::field).toList());
    List<Application> applications = new ArrayList<>();
    Map<String, Integer> idCounts = new HashMap<>();
    Map<List<Object>, Integer> repeats = new HashMap<>();
    for (LogRun run : distinct) {
      Application application = run.application();
      int occurrence = idCounts.merge(application.label(), 1, Integer::sum);
      if (occurrence > 1) {
        application = application.withId(application.id() + "~" + occurrence);
        runs.note(
            NoteCode.ID_RENAMED
                .note(
                    "Applications that started at different times have one id, so the later one's was changed.")
                .at(run.file() + " is now " + application.id()));
      }
      applications.add(application);
      int row =
          runs.add(
              run.status(),
              RunDetails.NONE
                  .named(application.label())
                  .readAt(run.file(), 0)
                  .startedAt(run.start() == 0 ? Double.NaN : run.start() / 1000.0));
      runs.set(row, Field.APP_NAME, run.name());
      runs.set(row, Field.APP_ID, application.id());
      runs.set(row, Field.ATTEMPT, application.attempt());
      runs.set(row, STARTED, run.start() == 0 ? "" : Instant.ofEpochMilli(run.start()).toString());
      runs.set(row, Field.SPARK_VERSION, run.version());
      runs.set(row, Field.SETTINGS_RECORDED, run.settings().listed() ? "true" : "");
      for (String key : varying) {
        runs.set(
            row,
            runs.admit(Field.parameter(key, Layer.PLATFORM)),
            run.settings().platform().getOrDefault(key, ""));
      }
      addTags(run, row, runs);
      List<Object> configuration =
          List.of(
              run.name(), meanings(run.settings().platform()), meanings(run.settings().hyper()));
      runs.set(
          row, Field.REPEAT, Integer.toString(repeats.merge(configuration, 1, Integer::sum) - 1));
      METRICS.forEach(
          measure -> runs.set(row, measure.field(), measure.value().applyAsDouble(run)));
      runs.setResolution(row, DURATION, 0.001);
      if (run.taskTimes().count() > 0 && application.hasTaskSums()) {
        runs.setSketch(row, TASK_TIME, run.taskTimes());
      }
    }
    noteHiddenDifferences(distinct, runs);
    return applications;
  }

  /** A deprecated name stays unless the logs mix names, as an old Spark knows no other. */
  private static List<LogRun> withOneNamePerSetting(List<LogRun> all) {
    Set<String> keys = new TreeSet<>();
    all.forEach(run -> keys.addAll(run.settings().platform().keySet()));
    Set<String> old = SettingAliases.mixed(keys);
    return old.isEmpty()
        ? all
        : all.stream()
            .map(run -> run.withPlatform(SettingAliases.resolve(run.settings().platform(), old)))
            .toList();
  }

  private static void addTags(LogRun run, int row, RunsBuilder runs) {
    run.settings()
        .hyper()
        .forEach(
            (name, value) -> runs.set(row, runs.admit(Field.parameter(name, Layer.HYPER)), value));
    run.settings()
        .scores()
        .forEach(
            (name, value) -> {
              Better better = Better.ofName(name);
              Field score = Field.metric(name, Unit.NONE, better).asHeadline();
              double number = Level.literal(value).number();
              if (Double.isNaN(number)) {
                runs.note(
                    NoteCode.TAG_SKIPPED
                        .note("A spark.tunelens.metric tag is not a number, and was skipped.")
                        .at(run.file() + ": " + name));
              }
              boolean isCost =
                  name.matches("(?i).*(time|duration|latency|cost|energy|throughput).*");
              runs.set(row, runs.admit(isCost ? score : score.asQuality()), number);
            });
  }

  /** Of logs with one id, attempt and start, the one with the most events. */
  private static List<LogRun> withoutCopies(List<LogRun> found, RunsBuilder runs) {
    Map<List<Object>, LogRun> fullest = new LinkedHashMap<>();
    for (LogRun run :
        found.stream().sorted(Comparator.comparingLong(run -> -run.events())).toList()) {
      LogRun kept = fullest.putIfAbsent(List.of(run.application().label(), run.start()), run);
      if (kept != null) {
        runs.note(
            NoteCode.LOG_COPY
                .note("An application attempt is there more than once. Its fullest log was used.")
                .at(run.file() + " repeats " + kept.file()));
      }
    }
    return fullest.values().stream()
        .sorted(
            Comparator.comparingLong(LogRun::start).thenComparing(run -> run.application().label()))
        .toList();
  }

  /** The keys whose values differ in meaning, or that only some of the logs set. */
  private static Set<String> varying(List<LogRun> all, Function<LogRun, Map<String, ?>> settings) {
    List<Map<String, String>> listed =
        all.stream()
            .filter(run -> run.settings().listed())
            .map(run -> meanings(settings.apply(run)))
            .toList();
    Set<String> keys = new TreeSet<>();
    listed.forEach(own -> keys.addAll(own.keySet()));
    keys.removeIf(
        key ->
            listed.stream().allMatch(own -> Objects.equals(own.get(key), listed.get(0).get(key))));
    return keys;
  }

  private static Map<String, String> meanings(Map<String, ?> settings) {
    Map<String, String> meanings = new HashMap<>();
    settings.forEach(
        (key, value) -> meanings.put(key, MEANING.of(Map.entry(key, value.toString()))));
    return meanings;
  }

  /** Says what differs among one job's runs and is no parameter, as it may be the real cause. */
  private static void noteHiddenDifferences(List<LogRun> all, RunsBuilder runs) {
    all.stream()
        .collect(Collectors.groupingBy(LogRun::name, TreeMap::new, Collectors.toList()))
        .forEach(
            (name, own) -> {
              Set<String> withheld = varying(own, run -> run.settings().withheld());
              List<String> versions =
                  own.stream()
                      .map(LogRun::version)
                      .filter(version -> !version.isEmpty())
                      .distinct()
                      .sorted()
                      .toList();
              if (!withheld.isEmpty()) {
                runs.note(
                    NoteCode.SETTINGS_WITHHELD
                        .note(
                            "Settings that differ hold free text, which may be private, so they are not parameters. To rank one, set it as spark.tunelens.param.NAME.")
                        .at(name + ": " + Words.list(withheld, 4))
                        .about(Map.of(Field.APP_NAME.name(), name)));
              }
              if (own.size() > 1 && DefaultName.is(name)) {
                runs.note(
                    NoteCode.NAME_DEFAULT
                        .note(
                            "Applications share a shell's default name, and may have run different programs. Give each job a spark.app.name, or select its logs.")
                        .at(name)
                        .about(Map.of(Field.APP_NAME.name(), name)));
              }
              if (versions.size() > 1) {
                runs.note(
                    NoteCode.VERSIONS_MIXED
                        .note(
                            "Runs of one name come from several versions of Spark. To keep them apart, give --by app_name,spark_version.")
                        .at(name + ": " + Words.list(versions, 4))
                        .about(Map.of(Field.APP_NAME.name(), name)));
              }
            });
  }
}
