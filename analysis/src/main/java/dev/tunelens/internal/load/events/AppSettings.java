package dev.tunelens.internal.load.events;

import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.base.Secrets;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The settings of one application that may be shown and compared. A value is let through for its
 * shape, so that a secret under a harmless name stays behind too.
 *
 * @param listed whether the log had its environment, so that a key that is absent was not set
 * @param withheld the keys whose values might matter, but are free text; each with a hash to tell
 *     whether it varies, which reaches no output
 */
record AppSettings(
    boolean listed,
    Map<String, String> platform,
    Map<String, String> hyper,
    Map<String, String> scores,
    Map<String, Integer> withheld)
    implements Serializable {
  static final AppSettings UNKNOWN = new AppSettings(false, Map.of(), Map.of(), Map.of(), Map.of());
  static final String TAG = "spark.tunelens.";
  static final String MASTER = "spark.master";
  private static final String OTHER_OPTIONS = " (its options other than -X flags)";
  private static final String PARAMETER = TAG + "param.";
  private static final String METRIC = TAG + "metric.";

  /** What differs between runs without having been chosen: names, places and bookkeeping. */
  private static final Pattern INCIDENTAL =
      Pattern.compile(
          "^spark\\.(app|repl|ui|history|tunelens|metrics|redaction|job|jars|yarn\\.(app|dist|tags|secondary)|org\\.apache|plugins\\.internal|openlineage|glue\\.JOB\\w*)(\\.|$)"
              + "|^spark\\.(files|archives|home|submit\\.pyFiles|sql\\.execution\\.id)$"
              + "|^spark\\.kubernetes\\..*(label|annotation|[pP]od\\.?[nN]ame|Env|namespace)"
              + "|^spark\\.databricks\\.clusterUsageTags\\.(?!(cluster|driver)NodeType$|cluster(Min|Max|Target)?Workers$|sparkVersion$|runtimeEngine$)"
              + "|(?i:(^|[._-])(id|ids|uuid|date|day|dt|ds|timestamp|host|hosts|hostname|ip|port|address|ur[il]s?|dirs?|path|name)$)"
              + "|[a-z](Ids?|ID|Date|Timestamp|Host|Hostname|Ip|Port|Address|Ur[il]s?|UR[IL]|Dirs?|Directory|Path|Name|Location)$"
              + "|(?i:(start|submit|creation|launch)[._]?time)");

  private static final Memo<String, Boolean> IS_INCIDENTAL =
      new Memo<>(INCIDENTAL.asPredicate()::test);

  private static final Pattern PLAIN =
      Pattern.compile(
          "[+-]?\\d{1,19}(\\.\\d{1,19})?([eE][+-]?\\d{1,3})? ?(?i:[kmgtp]i?b?|b|[nmu]?s|min|h|d|%)?"
              + "|[a-z_-]{1,20}|[A-Z_]{1,24}|True|False|([a-z][a-z0-9]*\\.){2,}[A-Z][\\w$]*");

  /** Keys whose values are names from a list, such as lz4 or m5.xlarge. */
  private static final Pattern NAMES_A_CHOICE =
      Pattern.compile(
          "(?i)(codec|serializer|mode|manager|policy|impl|type|level|strategy|format|version|algorithm|engine|extensions|plugins|class)$");

  private static final Pattern NAME = Pattern.compile("[\\w.$,+-]{1,150}");
  private static final Pattern JVM_FLAG =
      Pattern.compile(
          "-XX:[+-]\\w+|-XX:\\w+=(-?\\d+(\\.\\d+)?[kKmMgGtT]?|[a-z]{1,12})|-X(ss|ms|mx|mn)\\d+[kKmMgGtT]?|-X(int|comp|mixed|batch|share:\\w+)");

  /** Options that Spark adds itself. */
  private static final Pattern SPARKS_OWN =
      Pattern.compile("-XX:\\+IgnoreUnrecognizedVMOptions|--add-(opens|modules)=.*|");

  private static final Pattern VARIABLE =
      Pattern.compile("spark\\.(executorEnv|yarn\\.appMasterEnv|kubernetes\\.driverEnv)\\.");

  private static final Pattern SMALL = Pattern.compile("-?\\d{1,4}(\\.\\d+)?|true|false");

  /** Sorts out all that a log lists. */
  static AppSettings of(boolean listed, Map<String, String> all, Redaction redaction) {
    AppSettings settings =
        new AppSettings(listed, new TreeMap<>(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
    all.forEach((key, value) -> settings.take(key, value.strip(), redaction));
    return settings;
  }

  /** The settings that {@link #platform} lacks, in whole or in part. */
  List<String> withheldKeys() {
    return withheld.keySet().stream().map(key -> key.replace(OTHER_OPTIONS, "")).toList();
  }

  private void take(String key, String value, Redaction redaction) {
    if (value.isEmpty() || value.contains("(redacted)")) {
      return;
    }
    if (key.startsWith(PARAMETER) || key.startsWith(METRIC)) {
      String name = key.substring(key.indexOf('.', TAG.length()) + 1);
      boolean small = SMALL.matcher(value).matches();
      if (!name.isEmpty()
          && Secrets.hide(name, value).equals(value)
          && (small || !Redaction.namesPerson(name))) {
        (key.startsWith(METRIC) ? scores : hyper)
            .put(redaction.scrub(name), small ? value : redaction.scrub(value));
      }
    } else if (key.equals(MASTER)) {
      // The rest of a URL is where the cluster happened to be.
      platform.put(
          key,
          value.matches("local[\\w\\[\\]*, -]*")
              ? value
              : value.replaceFirst("(?s)[^a-z0-9-].*", "").replace("spark", "standalone"));
    } else if (key.endsWith("JavaOptions")) {
      takeJvmOptions(key, value);
    } else if (VARIABLE.matcher(key).lookingAt()) {
      takeVariable(key, value, redaction);
    } else if (key.length() < 200
        && !IS_INCIDENTAL.of(key)
        && (!Redaction.isPrivate(key) || value.matches("true|false"))
        && redaction.isClean(key)) {
      boolean choice = NAMES_A_CHOICE.matcher(key).find() && NAME.matcher(value).matches();
      if (value.length() < 200
          && (choice || PLAIN.matcher(value).matches())
          && redaction.isClean(value)) {
        platform.put(key, value);
      } else {
        withheld.put(key, value.hashCode());
      }
    }
  }

  private void takeJvmOptions(String key, String value) {
    if (!key.matches("[\\w.]+")) {
      return;
    }
    Map<Boolean, String> options =
        Stream.of(value.split("[\\s'\"]+", -1))
            .filter(SPARKS_OWN.asMatchPredicate().negate())
            .collect(
                Collectors.partitioningBy(JVM_FLAG.asMatchPredicate(), Collectors.joining(" ")));
    String flags = options.getOrDefault(true, "");
    String others = options.getOrDefault(false, "");
    if (!flags.isEmpty()) {
      platform.put(key, flags);
    }
    if (!others.isEmpty()) {
      withheld.put(key + OTHER_OPTIONS, others.hashCode());
    }
  }

  /** Most environment variables hold places or secrets, but some, like OMP_NUM_THREADS, tune. */
  private void takeVariable(String key, String value, Redaction redaction) {
    String name = VARIABLE.matcher(key).replaceFirst("");
    if (IS_INCIDENTAL.of(name) || Redaction.isPrivate(name) || !redaction.isClean(key)) {
      return;
    }
    if (SMALL.matcher(value).matches()) {
      platform.put(key, value);
    } else {
      withheld.put(key, value.hashCode());
    }
  }
}
