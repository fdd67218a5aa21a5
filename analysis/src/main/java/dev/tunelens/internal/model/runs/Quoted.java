package dev.tunelens.internal.model.runs;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tunelens.internal.io.NumberStyle;
import java.io.IOException;

/**
 * Keeps a string of a typed format a string. A cell holds it in JSON's quotes where its bare text
 * would be read as something else: "007", "true", "[1, 2]" or "Answer: ".
 */
public final class Quoted {
  private static final JsonFactory JSON = new JsonFactory();

  private Quoted() {}

  /** The cell for a string. */
  public static String of(String string) {
    return needsQuotes(string) ? TextNode.valueOf(string).toString() : string;
  }

  /** The string that a cell stands for. A cell that {@link #of} did not quote stands for itself. */
  public static String bare(String cell) {
    if (cell.length() < 2 || cell.charAt(0) != '"' || !cell.endsWith("\"")) {
      return cell;
    }
    try (JsonParser json = JSON.createParser(cell)) {
      json.nextToken();
      String string = json.getText();
      return json.nextToken() == null && needsQuotes(string) ? string : cell;
    } catch (IOException notJson) {
      return cell;
    }
  }

  private static boolean needsQuotes(String string) {
    return NumberStyle.isMissing(string)
        || NumberStyle.isPlain(string)
        || string.equalsIgnoreCase("true")
        || string.equalsIgnoreCase("false")
        || "([{\"".indexOf(string.charAt(0)) >= 0
        || string.strip().length() < string.length();
  }
}
