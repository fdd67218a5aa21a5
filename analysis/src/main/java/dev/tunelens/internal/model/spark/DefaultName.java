package dev.tunelens.internal.model.spark;

import java.util.regex.Pattern;

/** The names that a shell or a notebook gives to every session, whatever it runs. */
public final class DefaultName {
  private static final Pattern NAMES =
      Pattern.compile(
          "(?i)spark shell|pyspark-?shell|sparkr|databricks shell|zeppelin|SparkSQL::.*|livy-session-.*");

  private DefaultName() {}

  public static boolean is(String name) {
    return NAMES.matcher(name).matches();
  }
}
