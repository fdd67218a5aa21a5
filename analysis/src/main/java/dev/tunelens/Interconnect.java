package dev.tunelens;

import dev.tunelens.internal.analyses.interconnect.Collectives;
import dev.tunelens.internal.analyses.interconnect.InterconnectOptions;
import dev.tunelens.internal.analyses.interconnect.Topology;
import dev.tunelens.internal.base.Options;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.load.interconnect.InterconnectLoader;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The output of nccl-tests and of {@code nvidia-smi topo -m}, and the choices under which to
 * analyse it. It is immutable: each choice returns a new one.
 *
 * <pre>{@code
 * var network = Interconnect.read("sample-traces/generated-interconnect");
 * network.collectives().print();
 * network.model("V100").topology(4).print();
 * }</pre>
 *
 * <p>Any method may throw {@link TraceException}.
 */
public final class Interconnect {
  private final InterconnectOptions options;

  private Interconnect(InterconnectOptions options) {
    this.options = options;
  }

  /**
   * Reads tests and link matrices, recognising each by its content.
   *
   * @param inputs files, folders, or {@code -} for standard input
   * @return all that they hold
   */
  public static Interconnect read(String... inputs) {
    return read(Inputs.of(inputs));
  }

  /**
   * Reads inputs that were listed already.
   *
   * @param inputs the inputs
   * @return all that they hold
   */
  public static Interconnect read(Inputs inputs) {
    return new Interconnect(
        new InterconnectOptions(new InterconnectLoader().load(inputs.all(), inputs.format())));
  }

  /**
   * Names the GPUs that the tests ran on, or to choose from.
   *
   * @param indices as in the matrix; none for all, which is the default
   * @return the same, for those GPUs
   */
  public Interconnect gpus(int... indices) {
    List<Integer> sorted = IntStream.of(indices).distinct().sorted().boxed().toList();
    Options.require(sorted.size() == indices.length, "--gpus names a GPU twice. Name each once.");
    return new Interconnect(options.with(copy -> copy.gpus = sorted));
  }

  /**
   * Sets the speed of a link from the GPU's model. The default is the model in a test's log.
   *
   * @param name such as {@code A100}
   * @return the same, with that speed
   */
  public Interconnect model(String name) {
    return linkSpeed(InterconnectOptions.knownSpeed(name));
  }

  /**
   * Sets the speed of a link.
   *
   * @param gigabytesPerSecond of one NVLink, each way
   * @return the same, with that speed
   */
  public Interconnect linkSpeed(double gigabytesPerSecond) {
    Options.require(
        gigabytesPerSecond > 0 && gigabytesPerSecond < 1e4,
        "--link-speed takes one link's GB/s each way, such as 25.");
    return new Interconnect(options.with(copy -> copy.linkSpeed = gigabytesPerSecond * 1e9));
  }

  /**
   * Says how the NVLinks are wired, in place of inferring it.
   *
   * @param name {@code switch} or {@code direct}
   * @return the same, with that fabric
   */
  public Interconnect fabric(String name) {
    return new Interconnect(
        options.with(copy -> copy.fabric = InterconnectOptions.fabricNamed(name)));
  }

  /**
   * Tells what was wrong with the input.
   *
   * @return the loader's notes, warnings first
   */
  public List<Note> notes() {
    return Note.of(options.logs.notes());
  }

  /**
   * Tells which tests are slow or unfinished, and which hosts explain them.
   *
   * @return the tables {@code collectives}, {@code hosts}, {@code pairs} and {@code sizes}
   */
  public Result collectives() {
    return new Result(Collectives.of(options));
  }

  /**
   * Tells what the wiring allows all the GPUs together.
   *
   * @return the tables {@code topology}, {@code sets} and {@code links}
   */
  public Result topology() {
    return new Result(Topology.of(options, null));
  }

  /**
   * Ranks the sets of GPUs of one size.
   *
   * @param pick how many GPUs the job needs
   * @return the same tables as {@link #topology()}, with the best set first
   */
  public Result topology(int pick) {
    return new Result(Topology.of(options, pick));
  }

  /** Returns the numbers of tests and matrices. */
  @Override
  public String toString() {
    return "%s and the wiring of %s. Call collectives() or topology()."
        .formatted(
            Words.count(options.logs.tests().size(), "test"),
            Words.count(options.logs.matrices().size(), "machine"));
  }
}
