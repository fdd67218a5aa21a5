package dev.tunelens.internal.cli;

import dev.tunelens.Inputs;
import dev.tunelens.Study;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Requirement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that choose runs and say how to read and analyse them. */
final class StudyFlags {
  @Mixin SharedFlags shared = new SharedFlags();

  @Option(
      names = {"-m", "--metric"},
      split = ",",
      hideParamSyntax = true,
      paramLabel = "A,B",
      order = 1,
      description = "The metrics to analyse. 'describe' lists them.")
  List<String> metrics = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "K=V",
      order = 4,
      description = "A parameter's value in the reference configuration. Repeatable.")
  List<String> baseline = new ArrayList<>();

  @Option(
      names = "--require",
      paramLabel = "RULE",
      order = 5,
      description = "A constraint on winners: 'f1>=0.9' or 'quality>=0.99*baseline'. Repeatable.")
  List<String> requirements = new ArrayList<>();

  @Option(
      names = "--price-per-core-hour",
      paramLabel = "PRICE",
      order = 6,
      description = "Add the metric cost, with core-seconds at this price.")
  @Nullable Double perCoreHour;

  @Option(
      names = "--price-per-kwh",
      paramLabel = "PRICE",
      order = 7,
      description = "Add the metric cost, with energy at this price.")
  @Nullable Double perKwh;

  @Option(
      names = "--param",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "A,B",
      order = 21,
      description = "Treat these columns as hyper-parameters.")
  List<String> parameters = new ArrayList<>();

  @Option(
      names = "--platform-param",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "A,B",
      order = 22,
      description = "Treat these columns as platform parameters.")
  List<String> platformParameters = new ArrayList<>();

  @Option(
      names = "--minimize",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "A,B",
      order = 23,
      description = "These columns are metrics, and better low.")
  List<String> minimized = new ArrayList<>();

  @Option(
      names = "--maximize",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "A,B",
      order = 24,
      description = "These columns are metrics, and better high.")
  List<String> maximized = new ArrayList<>();

  @Option(
      names = "--ignore",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "A,B",
      order = 25,
      description = "Leave these columns out.")
  List<String> ignored = new ArrayList<>();

  @Option(
      names = "--join",
      paramLabel = "FILE",
      order = 26,
      description =
          "Add the columns of a side table, matched by app_id or other shared columns. Repeatable.")
  List<String> joined = new ArrayList<>();

  @Option(
      names = "--master",
      paramLabel = "URL",
      order = 30,
      description =
          "Read event logs or sweep folders as a Spark job, from any path that Hadoop can read.")
  @Nullable String master;

  @Option(
      names = "--confidence",
      paramLabel = "P",
      order = 40,
      description = "The confidence of intervals. Default: 0.95.")
  @Nullable Double confidence;

  String[] metrics() {
    return names(metrics);
  }

  Study read(List<String> inputs) {
    return read(inputs, () -> Inputs.of(inputs.toArray(String[]::new)).as(shared.format));
  }

  /** The flags are checked before the inputs are listed. A cluster lists them itself. */
  Study read(List<String> inputs, Supplier<Inputs> listed) {
    Selections selections = Selections.of(shared.where);
    Map<String, List<String>> reference = pairs("--baseline", baseline);
    checkRoles();
    requirements.forEach(Requirement::checkShape);
    if (master != null && shared.format != null) {
      throw TraceException.usage(
          "--master tells event logs from sweep folders itself. Leave out --from.");
    }
    Study study =
        master != null
            ? Study.readOn(master, inputs.toArray(String[]::new))
            : Study.read(listed.get());
    for (String file : joined) {
      study = study.join(file);
    }
    study = study.parameter(names(parameters)).platformParameter(names(platformParameters));
    study =
        selections
            .from(study)
            .minimize(names(minimized))
            .maximize(names(maximized))
            .metric(Stream.of(metrics()).filter(name -> !isDerived(name)).toArray(String[]::new));
    // After the selection, which may go by a column that is of no further use.
    study = study.ignore(names(ignored));
    for (Map.Entry<String, List<String>> setting : reference.entrySet()) {
      if (setting.getValue().size() > 1) {
        throw TraceException.usage(
            "--baseline gives " + setting.getKey() + " more than one value.");
      }
      study = study.baseline(setting.getKey(), setting.getValue().get(0));
    }
    if (perCoreHour != null || perKwh != null) {
      study = study.prices(perCoreHour == null ? 0 : perCoreHour, perKwh == null ? 0 : perKwh);
    }
    for (String requirement : requirements) {
      study = study.require(requirement);
    }
    study = shared.by == null ? study : study.by(names(shared.by));
    study = confidence == null ? study : study.confidence(confidence);
    return shared.seed == null ? study : study.seed(shared.seed);
  }

  /** Refuses flags that give one column two roles. */
  private void checkRoles() {
    Map<String, List<String>> roles = new LinkedHashMap<>();
    roles.put("--minimize", minimized);
    roles.put("--maximize", maximized);
    roles.put("--metric", metrics);
    roles.put("--param", parameters);
    roles.put("--platform-param", platformParameters);
    roles.put("--ignore", ignored);
    Map<String, String> given = new LinkedHashMap<>();
    roles.forEach(
        (flag, columns) -> {
          for (String column : names(columns)) {
            String other = given.putIfAbsent(column, flag);
            if (other != null && !other.equals(flag) && !flag.equals("--metric")) {
              throw TraceException.usage(
                  other + " and " + flag + " both name " + Words.quote(column) + ". Keep one.");
            }
          }
        });
  }

  /** A cost that is worked out later is no column of the input. */
  private boolean isDerived(String metric) {
    boolean priced = perCoreHour != null || perKwh != null;
    return metric.equals("core_seconds") || (priced && metric.matches("cost(_\\d+)?"));
  }

  static String[] names(List<String> given) {
    return given.stream().map(String::strip).filter(name -> !name.isEmpty()).toArray(String[]::new);
  }

  /** Reads K=V. A comma starts another pair only if K= follows it, since values hold commas too. */
  static Map<String, List<String>> pairs(String flag, List<String> given) {
    Map<String, List<String>> pairs = new LinkedHashMap<>();
    for (String pair :
        given.stream()
            .flatMap(text -> Stream.of(text.split(",(?=[\\w.\\-/]+=[^)\\]}]*$)", -1)))
            .toList()) {
      int equals = pair.indexOf('=');
      if (equals < 1) {
        throw TraceException.usage(flag + " takes COLUMN=VALUE, not " + Words.quote(pair) + ".");
      }
      pairs
          .computeIfAbsent(pair.substring(0, equals).strip(), key -> new ArrayList<>())
          .add(pair.substring(equals + 1));
    }
    return pairs;
  }
}
