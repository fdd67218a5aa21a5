package dev.tunelens.internal.base;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** English for counts, lists and causes. */
public final class Words {
  private Words() {}

  /** "1 run", "8,897 runs". */
  public static String count(long n, String noun) {
    return number(n) + " " + noun + (n == 1 ? "" : "s");
  }

  /** "8,897". */
  public static String number(long n) {
    StringBuilder text = new StringBuilder().append(n);
    for (int at = text.length() - 3; at > (n < 0 ? 1 : 0); at -= 3) {
      text.insert(at, ',');
    }
    return text.toString();
  }

  /** As {@link #list}, with "or". */
  public static String either(Collection<String> items, int most) {
    return join(items, most, " or ");
  }

  /** "a", "a and b", "a, b and c"; past {@code most} items, "a, b and 7 more". */
  public static String list(Collection<String> items, int most) {
    return join(items, most, " and ");
  }

  private static String join(Collection<String> items, int most, String conjunction) {
    List<String> shown = new ArrayList<>(items.stream().limit(most).toList());
    if (items.size() > most) {
      shown.add((items.size() - most) + " more");
    }
    int last = shown.size() - 1;
    return last < 1
        ? String.join("", shown)
        : String.join(", ", shown.subList(0, last)) + conjunction + shown.get(last);
  }

  /** A user's text in quotes, without secrets, and cut short enough for a message. */
  public static String quote(String text) {
    String safe = Secrets.hide(text);
    return "'" + (safe.length() > 60 ? safe.substring(0, 57) + "..." : safe) + "'";
  }

  /** One word of a POSIX shell. */
  public static String shellWord(String text) {
    return text.matches("[\\w.,:/@%+=-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** A flag with its value, ready to paste into a shell. */
  public static String flag(String flag, String value) {
    return flag + (value.startsWith("-") ? "=" : " ") + shellWord(value);
  }

  /** Why a file operation failed, without the exception's class or a repeat of the path. */
  public static String cause(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (e instanceof EOFException) {
      return "the compressed data ends early";
    }
    if (isDiskFull(e)) {
      return "disk full. Free some space, or use another disk";
    }
    String reason = e instanceof FileSystemException f ? f.getReason() : e.getMessage();
    return reason == null ? "input/output error" : reason.toLowerCase(Locale.ROOT);
  }

  /** Whether a failure, or any of its causes, is for lack of space. Java has no type for that. */
  public static boolean isDiskFull(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof IOException
          && String.valueOf(cause.getMessage())
              .matches("(?is).*(no space left|not enough space|quota exceeded).*")) {
        return true;
      }
    }
    return false;
  }

  /** For a text that begins with a word of ours, and not with a user's name for something. */
  public static String capitalized(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /** How many words a text has. */
  public static int in(String text) {
    return StringUtils.split(text).length;
  }
}
