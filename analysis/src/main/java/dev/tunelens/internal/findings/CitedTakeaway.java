package dev.tunelens.internal.findings;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A takeaway, and the rows that it rests on. Its first sentence is a short headline, and the next
 * gives the number and how sure it is.
 *
 * @param context the group that it is about; empty when it speaks for everything analysed
 * @param metric the metric that it is about; empty for none in particular
 * @param rows indexes into the table, from 0
 * @param brief what a report says, beside its tables; most often the same as the text
 */
public record CitedTakeaway(
    TakeawayCode code,
    String text,
    Map<String, String> context,
    String metric,
    String table,
    List<Integer> rows,
    String brief) {

  public CitedTakeaway(
      TakeawayCode code,
      String text,
      Map<String, String> context,
      String metric,
      String table,
      List<Integer> rows) {
    this(code, text, context, metric, table, rows, text);
  }

  /** The same takeaway, with a shorter wording for reports. */
  public CitedTakeaway briefly(String shorter) {
    return new CitedTakeaway(code, text, context, metric, table, rows, shorter);
  }

  /** A takeaway about everything analysed. The rows must not be empty. */
  public static CitedTakeaway citing(TakeawayCode code, String text, List<Row> rows) {
    ResultTable table = rows.get(0).table();
    List<String> metrics = rows.stream().map(Row::metric).distinct().toList();
    String metric = metrics.size() == 1 ? metrics.get(0) : "";
    return new CitedTakeaway(
        code, text, Map.of(), metric, table.name(), rows.stream().map(Row::index).toList());
  }

  /** The same sentence for all that was analysed, after words that name its group. */
  public CitedTakeaway introduced(String opening) {
    return new CitedTakeaway(
        code, after(opening, text), Map.of(), metric, table, rows, after(opening, brief));
  }

  private static String after(String opening, String sentence) {
    return opening + Character.toLowerCase(sentence.charAt(0)) + sentence.substring(1);
  }

  public CitedTakeaway about(Map<String, String> group) {
    return new CitedTakeaway(code, text, group, metric, table, rows, brief);
  }

  CitedTakeaway withText(UnaryOperator<String> change) {
    return new CitedTakeaway(
        code, change.apply(text), context, metric, table, rows, change.apply(brief));
  }
}
