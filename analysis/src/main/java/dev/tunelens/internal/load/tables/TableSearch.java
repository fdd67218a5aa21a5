package dev.tunelens.internal.load.tables;

import dev.tunelens.TraceException;
import dev.tunelens.internal.io.Decoding;
import dev.tunelens.internal.io.ResultJson;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.rawtable.TableFile;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds the tables in one input. */
final class TableSearch {
  private static final Pattern TABLE_NAME =
      Pattern.compile("(?is).*\\.(csv|tsv|tab|json|jsonl|ndjson|parquet|xlsx|xlsm)(\\.gz)?");
  private static final Pattern EVENT =
      Pattern.compile("\\s*\\{\\s*\"Event\"\\s*:\\s*\"[\\w.$]*Spark");

  final MlflowStore store;
  final List<Source> tables;

  /** Files in a folder that are not named as tables are. */
  final List<Source> others;

  TableSearch(Input input) {
    this.store = new MlflowStore(input.isFolder() ? input.files() : List.of());
    Set<Source> stored = new HashSet<>(store.files());
    List<Source> loose = input.files().stream().filter(file -> !stored.contains(file)).toList();
    // Ray Tune writes each trial's reports twice, and its own state beside them.
    List<Source> trials = loose.stream().filter(RayReports::isTrialFile).toList();
    List<Source> files = trials.isEmpty() ? loose : trials;
    Predicate<Source> named =
        file -> !input.isFolder() || TABLE_NAME.matcher(file.name()).matches();
    this.tables = files.stream().filter(named).toList();
    this.others = files.stream().filter(named.negate()).toList();
  }

  boolean findsAny() {
    return !store.files().isEmpty() || tables.stream().anyMatch(this::isTable);
  }

  private boolean isTable(Source file) {
    try {
      return !isForeign(file) && TableFile.recognizes(file);
    } catch (TraceException beyondLimits) {
      // Reading it says which limit.
      return true;
    }
  }

  /** Whether the file is JSON that is not a user's table: an event log, or a result of ours. */
  static boolean isForeign(Source file) {
    try {
      return EVENT.matcher(Decoding.text(file.head())).lookingAt() || ResultJson.isOurs(file);
    } catch (IOException e) {
      return false;
    }
  }
}
