package dev.tunelens.internal.load.events;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.Source;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/** The entries of a zip file, such as the History Server's download. Nothing is written to disk. */
final class Archive {
  private Archive() {}

  static boolean isZip(Source source) throws IOException {
    try (InputStream in = source.openStored()) {
      return Arrays.equals(in.readNBytes(4), new byte[] {'P', 'K', 3, 4});
    }
  }

  /** The files in it, less hidden ones, named ARCHIVE!/ENTRY. */
  static List<Source> entries(Source zip, Consumer<NoteEntry> notes) {
    Map<String, Source> entries = new TreeMap<>();
    if (!listByDirectory(zip, entries)) {
      try (ZipInputStream in = stream(zip)) {
        for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
          String name = entry.getName();
          entries.put(name, Source.of(zip.name() + "!/" + name, 0, () -> scanTo(zip, name)));
        }
      } catch (IOException | IllegalArgumentException e) {
        notes.accept(
            NoteCode.FILE_CUT
                .note("An archive is cut short or corrupt, so logs may be missing. Copy it again.")
                .at(zip.name()));
      }
    }
    entries.keySet().removeIf(Pattern.compile("(^|/)(\\.[^./]|__MACOSX/)|/$").asPredicate());
    return List.copyOf(entries.values());
  }

  /** Uses the directory at a local file's end. False if there is none to be had. */
  private static boolean listByDirectory(Source zip, Map<String, Source> entries) {
    Path path = zip.path().orElse(null);
    if (path == null) {
      return false;
    }
    try (ZipFile file = new ZipFile(path.toFile())) {
      file.stream()
          .map(ZipEntry::getName)
          .forEach(
              name ->
                  entries.put(
                      name, Source.of(zip.name() + "!/" + name, 0, () -> seekTo(path, name))));
      return true;
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
  }

  private static InputStream seekTo(Path path, String name) throws IOException {
    ZipFile file = new ZipFile(path.toFile());
    return new FilterInputStream(file.getInputStream(file.getEntry(name))) {
      @Override
      public void close() throws IOException {
        file.close();
      }
    };
  }

  private static InputStream scanTo(Source zip, String name) throws IOException {
    ZipInputStream in = stream(zip);
    try {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        if (entry.getName().equals(name)) {
          return in;
        }
      }
      throw new NoSuchFileException(name);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  private static ZipInputStream stream(Source zip) throws IOException {
    return new ZipInputStream(new BufferedInputStream(zip.openStored(), 1 << 16));
  }
}
