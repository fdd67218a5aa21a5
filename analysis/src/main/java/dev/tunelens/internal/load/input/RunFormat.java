package dev.tunelens.internal.load.input;

import dev.tunelens.internal.model.runs.RunsBuilder;
import java.util.List;

/** A loader. Its format's quirks end with it. */
public interface RunFormat {
  /** For a message about a file that is in none of them. */
  String KNOWN =
      "tunelens reads tables with a row for each run (CSV, JSON, Parquet, Excel), Spark event logs, trace folders, and the files of Optuna, MLflow, W&B, Ray Tune, Ax, SMAC, Keras Tuner, Hydra, Hugging Face, Lightning, Ultralytics, TensorBoard, JMH, hyperfine, go test -bench, Google Benchmark, pytest-benchmark and HiBench.";

  /** The name for {@code --from}. */
  String name();

  /** What {@code --from} can name: this format, or each of those that it stands for. */
  default List<RunFormat> variants() {
    return List.of(this);
  }

  /** What the format is, for a user whose input is something else. */
  String description();

  /** Whether the input is of this format, be it sound or broken. */
  boolean recognizes(Input input);

  /**
   * Adds the runs of all inputs of this format, an {@link Origin} for each input, and a note for
   * whatever it does not add.
   */
  void read(List<Input> inputs, RunsBuilder runs);
}
