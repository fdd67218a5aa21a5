package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.GuessedRoles;
import dev.tunelens.internal.model.runs.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;

/**
 * Finds a column that says whether each run was kept, as in a log of changes that were tried one
 * after another. Under any name, one of its two values marks the runs that beat the last one so
 * marked. It follows from a metric, so it is no parameter, and it shows which way that is better.
 */
final class KeptRuns {
  /** With fewer runs of each value, a parameter may fit by chance. */
  private static final int FEWEST = 4;

  /** A log may start afresh, or keep a change for another reason. */
  private static final double AGREEING = 0.9;

  private static final int MOST_METRICS = 10;

  private KeptRuns() {}

  static void find(ColumnRoles roles) {
    List<TextColumn> metrics = new ArrayList<>();
    for (TextColumn column : roles.assigned()) {
      Field field = roles.field(column);
      ValueProfile profile = roles.profile(column);
      if (field.role() == Role.METRIC && metrics.size() < MOST_METRICS) {
        metrics.add(column);
      } else if ((field.role() == Role.PARAMETER || field.role() == Role.LABEL)
          && field.guessed()
          && !profile.numeric
          && profile.distinct == 2
          && !Vocabulary.isChosen(profile)) {
        metrics.forEach(metric -> check(roles, column, metric));
      }
    }
  }

  private static void check(ColumnRoles roles, TextColumn column, TextColumn metric) {
    int[] codes = roles.sample().codes(column);
    double[] values = roles.sample().numbers(metric);
    for (Better better : List.of(Better.LOW, Better.HIGH)) {
      if (marksGains(codes, DoubleStream.of(values).map(better::merit).toArray())) {
        roles.put(column, Field.of(column.name(), Role.LABEL).withGuessed(true));
        if (roles.field(metric).better() == Better.UNKNOWN) {
          String evidence = "%s marks each gain on the runs before".formatted(column.name());
          roles.change(metric, field -> field.withBetter(better).asQuality());
          roles.note(GuessedRoles.unsureDirection(roles.field(metric), evidence));
        }
      }
    }
  }

  /** The first run is kept, so the mark is code 0. */
  private static boolean marksGains(int[] codes, double[] merits) {
    int[] runs = new int[2];
    int[] agreeing = new int[2];
    // A parameter's values come in blocks or by turns, and so in stretches of few lengths.
    Set<Integer> stretches = new HashSet<>();
    double last = merits[0];
    for (int row = 1, start = 0; row < codes.length; row++) {
      boolean kept = codes[row] == 0;
      if (kept != (codes[row - 1] == 0)) {
        stretches.add(row - start);
        start = row;
      }
      runs[kept ? 0 : 1]++;
      agreeing[kept ? 0 : 1] += kept == (merits[row] > last) ? 1 : 0;
      last = kept ? merits[row] : last;
    }
    return stretches.size() > 2
        && Math.min(runs[0], runs[1]) >= FEWEST
        && agreeing[0] >= AGREEING * runs[0] - 1
        && agreeing[1] >= AGREEING * runs[1] - 1
        && agreeing[0] + agreeing[1] >= AGREEING * (codes.length - 1);
  }
}
