package dev.tunelens.internal.page;

import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.findings.write.Terminal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import tech.tablesaw.plotly.components.Figure;

/** The blocks that say what was found. {@code answer.jte} writes them. */
public non-sealed interface AnswerBlock extends Block {
  /**
   * The first screen.
   *
   * @param warnings how many kinds of warning there are about the input
   * @param figure the one among the sections' that shows the main finding
   */
  record Opening(
      Scope scope, List<String> blockers, List<Claim> claims, int warnings, Optional<Figure> figure)
      implements AnswerBlock {}

  /**
   * A section's takeaways, of which the first is its heading.
   *
   * @param subject the runs that they are about; may be empty
   */
  record Conclusion(Scope scope, String subject, List<Claim> claims) implements AnswerBlock {
    private static final int MOST_SHOWN = 3;

    /** Those that follow the first. Reasons for doubt are never folded away. */
    public List<Claim> shown() {
      return claims.stream().skip(1).filter(claim -> !isFolded(claim)).toList();
    }

    public List<Claim> folded() {
      return claims.stream().filter(this::isFolded).toList();
    }

    private boolean isFolded(Claim claim) {
      return !isCaution(claim) && claims.indexOf(claim) >= MOST_SHOWN;
    }
  }

  /**
   * The configuration to ship.
   *
   * @param facts its runs, its constraints and the like
   */
  record Shipment(Scope scope, List<ShippedSetting> settings, Map<String, String> facts)
      implements AnswerBlock {
    public boolean hasBaseline() {
      return settings.stream().anyMatch(setting -> !setting.baseline().isEmpty());
    }

    /** What the button copies. */
    public String text() {
      return settings.stream()
          .filter(setting -> !setting.withheld())
          .map(setting -> Terminal.printable(setting.name() + "=" + setting.value()) + "\n")
          .collect(Collectors.joining());
    }
  }

  /** A line of a {@link Shipment}. The input does not tell the value of one that is withheld. */
  record ShippedSetting(String name, String baseline, String value, boolean withheld) {
    public boolean changed() {
      return !baseline.isEmpty() && !baseline.equals(value);
    }
  }

  /** A row for each workload, whose first cell is its name and leads to it. */
  record Overview(Scope scope, List<String> headings, List<List<String>> rows)
      implements AnswerBlock {}

  /** Whether a claim is a warning to the reader. */
  static boolean isCaution(Claim claim) {
    Topic topic = claim.takeaway().code().topic();
    return topic == Topic.DOUBT || topic == Topic.BLOCKED;
  }
}
