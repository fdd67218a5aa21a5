package dev.tunelens.internal.findings;

import java.util.List;
import java.util.Map;

/**
 * A takeaway: one plain sentence, and the rows that it rests on.
 *
 * @param context the group that it is about; empty when it speaks for everything analysed
 * @param metric the metric that it is about; empty for none in particular
 * @param rows indexes into the table, from 0
 */
public record Conclusion(
    String code,
    String text,
    Map<String, String> context,
    String metric,
    String table,
    List<Integer> rows) {

  /** A takeaway about everything analysed. The rows must not be empty. */
  public static Conclusion citing(String code, String text, List<Row> rows) {
    Sheet sheet = rows.get(0).sheet();
    List<String> metrics =
        sheet.has("metric")
            ? rows.stream().map(row -> row.text("metric")).distinct().toList()
            : List.of();
    String metric = metrics.size() == 1 ? metrics.get(0) : "";
    return new Conclusion(
        code, text, Map.of(), metric, sheet.name(), rows.stream().map(Row::index).toList());
  }

  /** The same sentence for all that was analysed, after words that name its group. */
  public Conclusion introduced(String opening) {
    return new Conclusion(
        code,
        opening + Character.toLowerCase(text.charAt(0)) + text.substring(1),
        Map.of(),
        metric,
        table,
        rows);
  }

  public Conclusion about(Map<String, String> group) {
    return new Conclusion(code, text, group, metric, table, rows);
  }
}
