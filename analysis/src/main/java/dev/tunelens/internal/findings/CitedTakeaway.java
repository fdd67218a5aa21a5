package dev.tunelens.internal.findings;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/**
 * A finding, in the one wording that the terminal and the page share, and the rows that it rests
 * on.
 *
 * @param headline one short sentence that can stand alone
 * @param detail the number and how sure it is; may be empty
 * @param context the group that it is about; empty when it speaks for everything analysed
 * @param metric the metric that it is about; empty for none in particular
 * @param rows indexes into the table, from 0
 */
public record CitedTakeaway(
    TakeawayCode code,
    String headline,
    String detail,
    Map<String, String> context,
    String metric,
    String table,
    List<Integer> rows) {

  /**
   * A takeaway about everything analysed.
   *
   * @param lines the headline, and on a second line any detail
   */
  public static CitedTakeaway of(
      TakeawayCode code, String lines, String metric, String table, List<Integer> rows) {
    return new CitedTakeaway(
        code,
        StringUtils.substringBefore(lines, "\n"),
        StringUtils.substringAfter(lines, "\n").strip(),
        Map.of(),
        metric,
        table,
        rows);
  }

  /** As {@link #of}. The rows must not be empty. */
  public static CitedTakeaway citing(TakeawayCode code, String lines, List<Row> rows) {
    List<String> metrics = rows.stream().map(Row::metric).distinct().toList();
    return of(
        code,
        lines,
        metrics.size() == 1 ? metrics.get(0) : "",
        rows.get(0).table().name(),
        rows.stream().map(Row::index).toList());
  }

  public String text() {
    return (headline + " " + detail).strip();
  }

  /** The headline, and on a second line the detail. */
  public String lines() {
    return headline + "\n" + detail;
  }

  /** The same takeaway for all that was analysed, after the name of its group. */
  public CitedTakeaway introduced(String subject) {
    return new CitedTakeaway(
        code, subject + ": " + headline, detail, Map.of(), metric, table, rows);
  }

  public CitedTakeaway about(Map<String, String> group) {
    return new CitedTakeaway(code, headline, detail, group, metric, table, rows);
  }

  public CitedTakeaway adding(String sentence) {
    return new CitedTakeaway(
        code, headline, (detail + " " + sentence).strip(), context, metric, table, rows);
  }

  public CitedTakeaway withoutDetail() {
    return new CitedTakeaway(code, headline, "", context, metric, table, rows);
  }

  CitedTakeaway withText(UnaryOperator<String> change) {
    return new CitedTakeaway(
        code, change.apply(headline), change.apply(detail), context, metric, table, rows);
  }
}
