package dev.tunelens.internal.model.runs;

import java.util.Set;
import java.util.regex.Pattern;

/** What a parameter's name says about its layer. */
public final class ParameterNames {
  private static final Pattern ENGINE_KEY =
      Pattern.compile("(?i)(^|[^a-z])(spark|hadoop|yarn|mapreduce|hibench|flink|dask)[._]");
  private static final Set<String> PLATFORM_WORDS = WordLists.of("parameter.platform-words");

  private static final Set<String> MODEL = WordLists.of("parameter.model");

  private static final WordList SETTING = new WordList("parameter.setting");

  private ParameterNames() {}

  /** Whether the name is one that hyper-parameters usually have. */
  public static boolean isUsual(ColumnName name) {
    return SETTING.isIn(name);
  }

  /** Whether it is a configuration key of Spark or a similar engine. */
  public static boolean isEngineKey(String name) {
    return ENGINE_KEY.matcher(name).find();
  }

  public static Layer layer(String text) {
    ColumnName name = ColumnName.of(text);
    boolean share = name.has("per") && name.endsWithAny(PLATFORM_WORDS);
    boolean platform = share || (name.hasAny(PLATFORM_WORDS) && !name.hasAny(MODEL));
    return isEngineKey(text) || (platform && !name.has("batch")) ? Layer.PLATFORM : Layer.HYPER;
  }
}
