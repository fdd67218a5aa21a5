package dev.tunelens.internal.estimate;

import dev.tunelens.internal.base.Options;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a user chose about the analysis of runs. Empty text and NaN mean that nothing was said. */
public final class AnalysisOptions extends Options<AnalysisOptions> {
  public static final AnalysisOptions DEFAULT = new AnalysisOptions();

  /** The selections already applied. */
  public List<Selected> where = List.of();

  /** The grouping columns; null for the context. */
  public @Nullable List<String> by;

  /** Parameter values that replace the format's own baseline. */
  public Map<String, String> baseline = Map.of();

  public List<Requirement> requirements = List.of();
  public double confidence = 0.95;

  /** The changes already made to columns, for the record. */
  public List<String> columns = List.of();

  /** The metrics that were analysed, in the order in which they were asked for. */
  public List<String> metrics = List.of();

  // The rest are those of scaling, and are named as its flags are.
  public String over = "";
  public String size = "";
  public double atSize = Double.NaN;
  public List<Double> predict = List.of();
  public String model = "auto";

  /** As it was typed: a number in the metric's unit, or a duration such as 10m. */
  public String deadline = "";

  public int suggest;
  public String objective = "";
  public String iteration = "";
  public double target = Double.NaN;

  /** A selection as the user wrote it, and the name of its column. */
  public record Selected(String column, String text) {}

  private AnalysisOptions() {}

  /** A copy that groups by these columns. */
  public AnalysisOptions groupedBy(List<String> names) {
    return with(copy -> copy.by = names.stream().distinct().toList());
  }

  /** A copy with this constraint too. */
  public AnalysisOptions requiring(Requirement requirement) {
    return with(copy -> copy.requirements = plus(requirements, requirement));
  }

  /** A copy in which the baseline has this value too. */
  public AnalysisOptions baseline(String parameter, String value) {
    Map<String, String> more = new LinkedHashMap<>(baseline);
    more.put(parameter, value);
    return with(copy -> copy.baseline = more);
  }

  /** The options as provenance. */
  public Map<String, Object> recorded() {
    Map<String, Object> all = new LinkedHashMap<>();
    all.put("where", where.stream().map(Selected::text).toList());
    if (by != null) {
      all.put("by", by);
    }
    all.put("baseline", baseline);
    all.put("require", requirements.stream().map(Requirement::text).toList());
    all.put("confidence", confidence);
    if (!columns.isEmpty()) {
      all.put("columns", columns);
    }
    all.put("metrics", metrics);
    if (!over.isEmpty()) {
      all.put("over", over);
      all.put("size", size);
      all.put("at_size", atSize);
      all.put("predict", predict);
      all.put("model", model);
      all.put("deadline", deadline);
      all.put("suggest", suggest);
      all.put("objective", objective);
      all.put("iteration", iteration);
      all.put("target", target);
      all.values().removeAll(List.of("", Double.NaN, 0));
    }
    return all;
  }
}
