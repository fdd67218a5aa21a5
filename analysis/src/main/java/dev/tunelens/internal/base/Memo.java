package dev.tunelens.internal.base;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Remembers a pure function's first results, for names that recur in every run. The function runs
 * under no lock, so it may call the memo again.
 */
public final class Memo<K, V> {
  private static final int MOST = 4096;

  private final Map<K, V> results = new ConcurrentHashMap<>();
  private final Function<K, V> function;

  public Memo(Function<K, V> function) {
    this.function = function;
  }

  /** Works out one value when it is first asked for. */
  public static <V> Supplier<V> once(Supplier<V> work) {
    Memo<Boolean, V> memo = new Memo<>(key -> work.get());
    return () -> memo.of(true);
  }

  public V of(K key) {
    V result = results.get(key);
    if (result == null) {
      result = function.apply(key);
      if (results.size() < MOST) {
        results.put(key, result);
      }
    }
    return result;
  }
}
