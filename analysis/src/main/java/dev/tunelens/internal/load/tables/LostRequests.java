package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.ColumnName;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Fails the runs of a load test that lost most of their requests. Their times are the survivors'.
 */
final class LostRequests {
  private static final Pattern FAILED =
      Pattern.compile(
          "(num|n|numberof|total)?(failed|failures?|errors?|errored|timeouts)(count|requests|reqs)?|numbererrors");
  private static final Pattern COMPLETED =
      Pattern.compile(
          "(num|n|numberof|total)?(completed|successful|succeeded|success)(count|requests|reqs)?");
  private static final Pattern SENT =
      Pattern.compile(
          "(num|n|numberof|total)?(prompts|requests|reqs)(count|started|sent|total)?|requestcount");
  private static final Pattern SHARE =
      Pattern.compile(
          "(request)?(error|failure|fail)(rate|ratio|pct|percent|percentage)|error|httpreqfailed");
  private static final Pattern SHARE_SERVED =
      Pattern.compile("(request)?success(rate|ratio|pct|percent|percentage)");
  private static final Pattern ABOUT_REQUESTS =
      Pattern.compile("(?i).*(request|reqs|rps|qps|ttft|concurrency|vus|# samples).*");

  private LostRequests() {}

  static void fail(ColumnRoles roles) {
    if (!roles.table.has(ABOUT_REQUESTS)) {
      return;
    }
    IntToDoubleFunction failed = count(roles, FAILED);
    IntToDoubleFunction completed = count(roles, COMPLETED);
    IntToDoubleFunction sent = count(roles, SENT);
    IntToDoubleFunction share = share(roles, SHARE);
    IntToDoubleFunction served = share(roles, SHARE_SERVED);
    BitSet lost = new BitSet();
    for (int row = 0; row < roles.table.size(); row++) {
      lost.set(
          row,
          failed.applyAsDouble(row) > completed.applyAsDouble(row)
              || 2 * failed.applyAsDouble(row) > sent.applyAsDouble(row)
              || 2 * completed.applyAsDouble(row) < sent.applyAsDouble(row)
              || share.applyAsDouble(row) > 0.5
              || served.applyAsDouble(row) < 0.5);
    }
    roles.fail(lost::get);
    NoteEntry note =
        NoteCode.REQUESTS_LOST.note(
            "A run lost most of its requests, so it counts as failed. If a share of errors is a percentage, add % to its name.");
    lost.stream().forEach(row -> roles.note(note.at(roles.table.places().get(row).toString())));
  }

  private static Stream<TextColumn> named(ColumnRoles roles, Pattern name) {
    return roles.table.columns().stream()
        .filter(
            column ->
                name.matcher(
                        ColumnName.of(column.name().replaceFirst("^(results|metrics)[._]", ""))
                            .joined())
                    .matches());
  }

  /** By row, or NaN. A column of 0 and 1 alone is a switch, and an "error" of 0.7 no count. */
  private static IntToDoubleFunction count(ColumnRoles roles, Pattern name) {
    return named(roles, name)
        .filter(column -> roles.profile(column).isWhole() && largest(roles, column) > 1)
        .findFirst()
        .map(column -> numbers(column, 1))
        .orElse(row -> Double.NaN);
  }

  /** By row, as a fraction, or NaN. It is a percentage if its name says so, or if it passes 1. */
  private static IntToDoubleFunction share(ColumnRoles roles, Pattern name) {
    return named(roles, name)
        .filter(column -> !column.name().equalsIgnoreCase("error"))
        .findFirst()
        .map(
            column -> {
              boolean percent =
                  column.name().matches("(?i).*(%|pct|percent).*")
                      && column.cells().noneMatch(cell -> cell.endsWith("%"));
              return numbers(column, percent || largest(roles, column) > 1 ? 100 : 1);
            })
        .orElse(row -> Double.NaN);
  }

  private static double largest(ColumnRoles roles, TextColumn column) {
    return DoubleStream.of(roles.profile(column).numbers).max().orElse(0);
  }

  private static IntToDoubleFunction numbers(TextColumn column, double divisor) {
    return row -> MetricCell.number(column, row) / divisor;
  }
}
