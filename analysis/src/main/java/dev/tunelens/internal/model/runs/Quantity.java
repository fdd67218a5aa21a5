package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.base.Memo;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sizes and durations as Spark writes them: {@code 5g}, {@code 3s}, {@code 100ms}. */
final class Quantity {
  private static final Pattern SHAPE =
      Pattern.compile("(\\d{1,19}(?:\\.\\d{1,19})?) ?([a-z]{0,3})");
  private static final Pattern SIZE_SUFFIX = Pattern.compile("b|[kmgtp](i?b)?");
  private static final Pattern ABOUT_TIME =
      Pattern.compile("(?i)time|wait|interval|period|delay|duration|ttl|gap$");
  private static final Pattern ABOUT_CPUS =
      Pattern.compile("(?i)(^|[._ /-])(cores|cpus?)([._ -]?(request|limit)s?)?$");
  private static final Map<String, String> SECONDS =
      Map.of(
          "ns", "1e-9", "us", "1e-6", "ms", "0.001", "s", "1", "m", "60", "min", "60", "h", "3600",
          "d", "86400");

  /**
   * The unit that Spark gives a bare number, from its configuration reference. The first rule that
   * matches all that follows "spark." counts. Most sizes are bytes, and most times milliseconds.
   */
  private static final List<Map.Entry<Pattern, String>> BARE_UNITS =
      List.of(
          rule(
              "mb",
              "((yarn\\.)?(driver|executor)|yarn\\.am)\\.(pyspark\\.)?(memory|memoryOverhead|minMemoryOverhead)",
              "python\\.worker\\.memory",
              "reducer\\.maxSizeInFlight",
              "kryoserializer\\.buffer\\.max",
              ".*pythonExecution\\.memory"),
          rule(
              "kb",
              "shuffle\\.(.*\\.)?file\\.(output\\.)?buffer",
              "kryoserializer\\.buffer",
              "broadcast\\.blockSize",
              ".*\\.kb"),
          rule(
              "b",
              "memory\\.offHeap\\.size",
              "sql\\.maxPlanStringLength",
              ".*Bytes(Per\\w+)?",
              ".*\\.((block|buffer|page|chunk)Size|buffer\\.size)",
              ".*(Result|File|Disk|Buffer|Input|Partition|Table|BlockBatch)Size",
              "shuffle\\.(push|mapOutput)\\.\\w+Size(To|For)\\w+",
              ".*(FetchToMem|memoryMap\\w+)",
              ".*(BroadcastJoin|Block|Memory|File|Compression|Side|Size|Vector|LocalMap|Relation)Threshold"),
          rule("ns", ".*logSlowEvent\\.threshold"),
          rule("min", "driver\\.timeout", ".*LocsExpireTime"),
          rule(
              "s",
              "network\\.timeout",
              "dynamicAllocation\\.\\w+Timeout",
              "(kerberos|security|barrier|cleaner|executor\\.decommission|shuffle\\.push)\\..*(?i:timeout|interval|period|wait)",
              "scheduler\\.(barrier\\..*interval|.*TaskSetTimeout)",
              ".*\\.(broadcast|query|socket|maintenanceShutdown)Timeout",
              ".*InSeconds",
              "sql\\.pipelines\\.execution\\..*(Interval|RetryTime)"),
          rule(
              "ms",
              "locality\\.wait(\\.\\w+)?",
              "speculation\\.(interval|minTaskRuntime|task\\.duration\\.threshold)",
              ".*(Ms|MsFor\\w+)",
              "(executor|storage|task|scheduler|sql\\.streaming|python\\.task|standalone|dynamicAllocation|excludeOnFailure|shutdown|shuffle\\.registration)\\..*((?i:interval|timeout)|Delay\\w*|(Waiting|Failure)Time)",
              "network\\.timeoutInterval"));

  /** The rules are slow, and are asked about the same few settings for every run. */
  private static final Memo<String, String> UNIT_OF_SETTING = new Memo<>(Quantity::unitByRule);

  private Quantity() {}

  private static Map.Entry<Pattern, String> rule(String unit, String... keys) {
    return Map.entry(Pattern.compile("spark\\.(" + String.join("|", keys) + ")"), unit);
  }

  /** The quantity in the text, or null. */
  static @Nullable Level read(String column, String text) {
    Matcher shape = SHAPE.matcher(text.toLowerCase(Locale.ROOT));
    if (!shape.matches()) {
      return null;
    }
    BigDecimal amount = new BigDecimal(shape.group(1));
    String suffix = shape.group(2).isEmpty() ? bareUnit(column) : shape.group(2);
    if (suffix.equals("m") && ABOUT_CPUS.matcher(column).find()) {
      // Kubernetes counts CPUs in thousandths.
      return level(text, amount.movePointLeft(3), "");
    }
    // "m" is minutes in a timeout and mebibytes in a buffer.
    boolean minutes =
        suffix.equals("m")
            && (ABOUT_TIME.matcher(column).find() || SECONDS.containsKey(bareUnit(column)))
            && !SIZE_SUFFIX.matcher(bareUnit(column)).matches();
    if (!minutes && SIZE_SUFFIX.matcher(suffix).matches()) {
      int power = "bkmgtp".indexOf(suffix.charAt(0));
      return level(text, amount.multiply(BigDecimal.valueOf(1024).pow(power)), " bytes");
    }
    String seconds = SECONDS.get(suffix);
    return seconds == null
        ? null
        : level(text, amount.multiply(new BigDecimal(seconds)), " seconds");
  }

  private static Level level(String text, BigDecimal amount, String unit) {
    return new Level(text, Level.format(amount) + unit, amount.doubleValue());
  }

  /** Whether a bare number in this column may be a quantity. */
  static boolean mayHaveUnit(String column) {
    return column.startsWith("spark.");
  }

  private static String bareUnit(String column) {
    return mayHaveUnit(column) ? UNIT_OF_SETTING.of(column) : "";
  }

  private static String unitByRule(String setting) {
    return BARE_UNITS.stream()
        .filter(rule -> rule.getKey().matcher(setting).matches())
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }
}
