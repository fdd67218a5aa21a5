package dev.tunelens.internal.page;

import dev.tunelens.internal.analyses.recommend.RecommendSpec;
import dev.tunelens.internal.analyses.report.Answer;
import dev.tunelens.internal.analyses.scaling.ScalingSpec;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tech.tablesaw.plotly.components.Figure;

/** The blocks that say what was found. {@code answer.jte} writes them. */
public non-sealed interface AnswerBlock extends Block {
  Map<TakeawayCode, TableSpec<?>> FURTHER_TABLES =
      Map.of(
          RecommendSpec.UNTESTED,
          RecommendSpec.Listed.CANDIDATES,
          RecommendSpec.WINNERS,
          RecommendSpec.Ship.TABLE,
          ScalingSpec.DEADLINE,
          ScalingSpec.Sizes.TABLE);

  /**
   * The first screen.
   *
   * @param warnings how many kinds of warning there are about the input
   * @param figure the one among the sections' that shows the main finding
   */
  record Opening(Scope scope, List<Answer.Point> points, int warnings, Optional<Figure> figure)
      implements AnswerBlock {}

  /**
   * A section's takeaways, of which the first is its heading.
   *
   * @param subject the runs that they are about; may be empty
   */
  record Conclusion(Scope scope, String subject, List<Answer.Point> points) implements AnswerBlock {
    private static final int MOST_SHOWN = 3;

    /** Those that follow the first. Reasons for doubt are never folded away. */
    public List<Answer.Point> shown() {
      return points.stream().skip(1).filter(point -> !isFolded(point)).toList();
    }

    public List<Answer.Point> folded() {
      return points.stream().filter(this::isFolded).toList();
    }

    private boolean isFolded(Answer.Point point) {
      return !isCaution(point) && points.indexOf(point) >= MOST_SHOWN;
    }
  }

  /**
   * The configuration to ship.
   *
   * @param runs the ids of the runs that measured it
   * @param group what the table of runs calls their group; empty if there is only one
   * @param facts its constraints and the like
   * @param emitted what {@code recommend --emit} writes, by style
   */
  record Shipment(
      Scope scope,
      List<ShippedSetting> settings,
      List<String> runs,
      String group,
      Map<String, String> facts,
      Map<String, String> emitted)
      implements AnswerBlock {
    public boolean hasBaseline() {
      return settings.stream().anyMatch(setting -> !setting.baseline().isEmpty());
    }
  }

  /** A line of a {@link Shipment}. The input does not tell the value of one that is withheld. */
  record ShippedSetting(String name, String baseline, String value, boolean withheld) {
    public boolean changed() {
      return !baseline.isEmpty() && !baseline.equals(value);
    }
  }

  /** A row for each workload. */
  record Overview(Scope scope, List<String> headings, List<Workload> rows) implements AnswerBlock {
    public boolean hasGains() {
      return rows.stream().anyMatch(row -> row.gain().isPresent());
    }
  }

  /** A row of the overview. Its name leads to the workload. */
  record Workload(String name, List<String> cells, Optional<GainBar> gain, String leader) {}

  /**
   * A gain in words, and where its bar and the ends of its interval lie, in percent of the width.
   */
  record GainBar(String text, long zero, long end, long low, long high) {}

  /** Whether a finding is a warning to the reader. */
  static boolean isCaution(Answer.Point point) {
    Topic topic = point.takeaway().code().topic();
    return topic == Topic.DOUBT || topic == Topic.BLOCKED;
  }

  /** The table that a finding sends its reader to, besides the rows that it cites. */
  static Optional<ResultTable> furtherTable(CitedTakeaway takeaway, Findings findings) {
    return Optional.ofNullable(FURTHER_TABLES.get(takeaway.code()))
        .map(spec -> findings.table(spec.name()))
        .filter(table -> table.size() > 0);
  }
}
