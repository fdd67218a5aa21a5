package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.runs.ColumnName;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Fails the runs of a load test that lost most of their requests. Their times are the survivors'.
 */
final class LostRequests {
  private static final Pattern FAILED =
      Pattern.compile(
          "(num|n|numberof|total)?(failed|failures?|errors?|errored)(count|requests|reqs)?|numbererrors");
  private static final Pattern COMPLETED =
      Pattern.compile(
          "(num|n|numberof|total)?(completed|successful|succeeded|success)(count|requests|reqs)?");
  private static final Pattern SENT =
      Pattern.compile(
          "(num|n|numberof|total)?(prompts|requests|reqs)(count|started|sent|total)?|requestcount");
  private static final Pattern SHARE =
      Pattern.compile("(error|failure|fail)(rate|ratio)|httpreqfailed");
  private static final Pattern ABOUT_REQUESTS =
      Pattern.compile("(?i).*(request|reqs|prompts|rps|qps|ttft).*");

  private LostRequests() {}

  static void fail(ColumnRoles roles) {
    if (!roles.table.has(ABOUT_REQUESTS)) {
      return;
    }
    IntToDoubleFunction failed = numbers(roles, FAILED);
    IntToDoubleFunction completed = numbers(roles, COMPLETED);
    IntToDoubleFunction sent = numbers(roles, SENT);
    IntToDoubleFunction share = numbers(roles, SHARE);
    // Above 1, a share is a percentage.
    double half =
        IntStream.range(0, roles.table.size()).mapToDouble(share).anyMatch(x -> x > 1) ? 50 : 0.5;
    BitSet lost = new BitSet();
    for (int row = 0; row < roles.table.size(); row++) {
      lost.set(
          row,
          failed.applyAsDouble(row) > completed.applyAsDouble(row)
              || 2 * failed.applyAsDouble(row) > sent.applyAsDouble(row)
              || 2 * completed.applyAsDouble(row) < sent.applyAsDouble(row)
              || share.applyAsDouble(row) > half);
    }
    roles.fail(lost::get);
    lost.stream()
        .forEach(
            row ->
                roles.note(
                    NoteEntry.info(
                            "requests-lost",
                            "A run lost most of its requests, so it counts as failed.")
                        .at(roles.table.places().get(row).toString())));
  }

  /**
   * The first such column's numbers, or NaN. A column of 0 and 1 alone is a switch, not a count.
   */
  private static IntToDoubleFunction numbers(ColumnRoles roles, Pattern name) {
    return roles.table.columns().stream()
        .filter(
            column ->
                name.matcher(
                        ColumnName.of(column.name().replaceFirst("^(results|metrics)[._]", ""))
                            .joined())
                    .matches())
        .filter(
            column ->
                name.equals(SHARE)
                    || DoubleStream.of(roles.profile(column).numbers).anyMatch(x -> x > 1))
        .findFirst()
        .<IntToDoubleFunction>map(column -> row -> MetricCell.number(column, row))
        .orElse(row -> Double.NaN);
  }
}
