package dev.tunelens.internal.load.input;

import dev.tunelens.internal.base.Progress;
import dev.tunelens.internal.io.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one kind of input, in any of the formats in its list.
 *
 * @param <M> the model of that kind
 */
public interface Loader<M> {
  /** The names that {@code --from} takes. */
  List<String> formats();

  /** Whether the input is surely of this kind, be it sound or broken. */
  boolean recognizes(Input input);

  /** Reads the inputs as the named format, or each as what its content shows it to be. */
  M read(List<Input> inputs, @Nullable String format);

  default boolean hasFormat(String name) {
    return formats().stream().anyMatch(name::equalsIgnoreCase);
  }

  /** Reads, and lets a progress bar follow. */
  default M load(List<Input> inputs, @Nullable String format) {
    long bytes =
        inputs.stream().flatMap(input -> input.files().stream()).mapToLong(Source::size).sum();
    return Progress.READING.during(bytes, () -> read(inputs, format));
  }
}
