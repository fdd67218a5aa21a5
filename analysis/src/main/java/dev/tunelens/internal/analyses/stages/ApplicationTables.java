package dev.tunelens.internal.analyses.stages;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.model.runs.LevelColumn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Tables whose rows begin with an application's group, id and attempt. */
public final class ApplicationTables {
  private final Map<TableSpec<?>, TableBuilder<?>> tables = new LinkedHashMap<>();

  public ApplicationTables(AnalysisInput input, List<TableSpec<?>> specs) {
    List<String> grouping = input.grouping().stream().map(LevelColumn::name).toList();
    specs.forEach(spec -> tables.put(spec, TableBuilder.sharedInPlace(spec, grouping)));
  }

  /** Adds a row about an application, under its group's key. */
  @SuppressWarnings("unchecked") // Each builder is kept under the spec that it was made from.
  public <S> void add(TableSpec<S> spec, ApplicationRun run, S source) {
    ((TableBuilder<S>) requireNonNull(tables.get(spec))).add(run.group().key(), source);
  }

  /** The number of rows so far, which is the next one's index. */
  public int size(TableSpec<?> spec) {
    return requireNonNull(tables.get(spec)).size();
  }

  /** A takeaway that rests on the rows added since the table had this size. */
  public CitedTakeaway citing(TakeawayCode code, String text, TableSpec<?> spec, int from) {
    return CitedTakeaway.of(
        code, text, "", spec.name(), IntStream.range(from, size(spec)).boxed().toList());
  }

  public List<ResultTable> build() {
    return tables.values().stream().map(TableBuilder::build).toList();
  }
}
