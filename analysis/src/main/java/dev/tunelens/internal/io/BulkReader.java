package dev.tunelens.internal.io;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.Parallel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Reduces a large delimited file on all cores, without holding its rows. */
public final class BulkReader {
  /** Fixed, and not derived from the number of cores, so that sums round alike everywhere. */
  static final long STRETCH = 32L << 20;

  private static final int STRETCHES_AT_ONCE = Runtime.getRuntime().availableProcessors();

  private BulkReader() {}

  /**
   * Sums up rows. It must throw {@link DamagedRow} before it changes anything for a row, since that
   * row is offered once more after a careful parse.
   */
  public interface RowReducer<R> extends Consumer<Line> {
    /** Takes in the reducer of the rows that follow this one's. */
    void merge(R next);
  }

  /** The reducer after all rows, and the rows that could not be read. */
  public record Reduced<R>(R reducer, RowErrors errors) {}

  public static <R extends RowReducer<R>> Reduced<R> read(
      Source source, Layout layout, Supplier<R> reducers) throws DamagedFile {
    return read(source, layout, reducers, STRETCH);
  }

  static <R extends RowReducer<R>> Reduced<R> read(
      Source source, Layout layout, Supplier<R> reducers, long stretch) throws DamagedFile {
    if (!layout.plain()) {
      R reducer = reducers.get();
      return new Reduced<>(reducer, DelimitedReader.read(source, layout, reducer));
    }
    try {
      long count = source.compressed() ? 1 : Math.max(1, (source.size() + stretch - 1) / stretch);
      long length = count == 1 ? Long.MAX_VALUE : stretch;
      RowErrors errors = new RowErrors();
      errors.reach(1);
      R total = null;
      for (long first = 0; first < count; first += STRETCHES_AT_ONCE) {
        List<Long> batch =
            LongStream.range(first, Math.min(count, first + STRETCHES_AT_ONCE)).boxed().toList();
        for (Reduced<R> part :
            Parallel.map(batch, i -> scan(source, layout, reducers.get(), i * stretch, length))) {
          errors.append(part.errors());
          if (total == null) {
            total = part.reducer();
          } else {
            total.merge(part.reducer());
          }
        }
      }
      return new Reduced<>(requireNonNull(total), errors);
    } catch (IOException e) {
      throw DamagedFile.unreadable(source, e);
    } catch (UncheckedIOException e) {
      throw DamagedFile.unreadable(source, requireNonNull(e.getCause()));
    }
  }

  private static <R extends RowReducer<R>> Reduced<R> scan(
      Source source, Layout layout, R reducer, long from, long length) {
    try (InputStream in = from == 0 ? source.open() : source.openStored()) {
      in.skipNBytes(from);
      return new Reduced<>(reducer, new ByteScanner(layout, reducer).scan(in, length));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
