package dev.tunelens.internal.events;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Remembers a pure function's first results. A thousand logs have much the same names in them. */
final class Memo<T> {
  private static final int MOST = 4096;

  private final Map<String, T> results = new ConcurrentHashMap<>();
  private final Function<String, T> function;

  Memo(Function<String, T> function) {
    this.function = function;
  }

  T of(String text) {
    T result = results.get(text);
    if (result == null) {
      result = function.apply(text);
      if (results.size() < MOST) {
        results.put(text, result);
      }
    }
    return result;
  }
}
