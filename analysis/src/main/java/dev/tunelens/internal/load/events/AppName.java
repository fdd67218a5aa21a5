package dev.tunelens.internal.load.events;

import java.util.regex.Pattern;

/**
 * Folds the dates and ids in an application's name, so that a recurring job's runs group together.
 */
final class AppName {
  private static final String TIME =
      "(?:[T_ -]{1,2}[0-2]\\d(?:[-_:.]?[0-5]\\d){0,2}(?:[.,]\\d{1,9})?(?:Z|[+-]\\d\\d:\\d\\d)?(?!\\d))?";
  private static final Pattern VARYING =
      Pattern.compile(
          String.join(
              "|",
              "\\p{XDigit}{8}(?:[-_]\\p{XDigit}{4}){3}[-_]\\p{XDigit}{12}",
              "(?<!\\d)(?:19|20)\\d\\d([-_/.]?)(?:0[1-9]|1[0-2])\\1[0-3]\\d(?!\\d)" + TIME,
              "(?<!\\d)[0-3]?\\d([-_/.])[0-3]?\\d\\2(?:19|20)\\d\\d(?!\\d)" + TIME,
              "(?<!\\d)(?:19|20)\\d\\d[-_/](?:0[1-9]|1[0-2])(?!\\d)",
              "(?<!\\d)[0-2]\\d:[0-5]\\d(?::[0-5]\\d)?",
              "(?<![A-Za-z0-9])(?=[a-f]*\\d)(?=\\d*[a-f])[0-9a-f]{7,}(?![A-Za-z0-9])",
              // A round number is a size, which tells jobs apart. A clock's reading is not.
              "(?<![\\d.])(?:1\\d{9}(?:\\d{3})?|\\d{6,}(?<!000))(?!\\d)(?:[-_]\\d+(?![A-Za-z\\d]))?",
              "(?i)(?<=(?<![a-z])(?:run|id|attempt|build|trial|try|execution)[-_ =#:]?|#)\\d+(?![a-z\\d])"));

  private AppName() {}

  static String fold(String name) {
    return VARYING.matcher(name).replaceAll("*").replaceAll("\\*(?:[-_ .T:]?\\*)+", "*");
  }
}
