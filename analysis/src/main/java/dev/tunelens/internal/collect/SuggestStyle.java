package dev.tunelens.internal.collect;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.suggest.SuggestedSettings;
import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Findings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Writes the runs of {@code suggest} for another program to read. */
public enum SuggestStyle implements Labelled {
  JSON,
  OPTUNA,
  SWEEP;

  public static SuggestStyle named(String name) {
    List<String> labels = Stream.of(values()).map(SuggestStyle::label).toList();
    if (!labels.contains(name)) {
      throw TraceException.usage(
          "Cannot emit " + Words.quote(name) + ". " + NearMatches.hint(name, labels));
    }
    return values()[labels.indexOf(name)];
  }

  /** The text, ending in a line break. */
  public String text(Findings findings) {
    return switch (this) {
      case JSON -> new SuggestedSettings(findings).json();
      case OPTUNA -> new SuggestedSettings(findings).optuna();
      case SWEEP -> SweepText.of(findings);
    };
  }

  /** The files that {@link #text} may read, beyond the inputs. */
  public static List<Path> sources(Findings findings) {
    return SweepText.sources(findings);
  }
}
