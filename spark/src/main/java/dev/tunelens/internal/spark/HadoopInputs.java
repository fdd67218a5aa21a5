package dev.tunelens.internal.spark;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/** Lists any path that Hadoop can read, as files that an executor can open. */
final class HadoopInputs {
  private final Broadcast<SerializableConfiguration> configuration;

  HadoopInputs(Broadcast<SerializableConfiguration> configuration) {
    this.configuration = configuration;
  }

  private record HadoopOpener(URI file, Broadcast<SerializableConfiguration> configuration)
      implements Source.Opener, Serializable {
    @Override
    public InputStream open() throws IOException {
      Path path = new Path(file);
      return fileSystem(path, configuration.value().value()).open(path);
    }
  }

  /** Local files are read as they are without Spark, whatever stale checksums lie beside them. */
  private static FileSystem fileSystem(Path path, Configuration configuration) throws IOException {
    FileSystem system = path.getFileSystem(configuration);
    return system instanceof LocalFileSystem local ? local.getRaw() : system;
  }

  /** Lists a file, a folder or a glob. */
  Input list(String given) {
    // A URL may hold a key, which must not go into the study.
    String name = given.replaceFirst("(?<=://)[^/]*:[^/]*@", "");
    Map<String, Source> files = new TreeMap<>();
    List<NoteEntry> notes = new ArrayList<>();
    try {
      Path path = new Path(given);
      FileSystem system = fileSystem(path, configuration.value().value());
      boolean literal = system.exists(path);
      FileStatus[] roots =
          literal ? new FileStatus[] {system.getFileStatus(path)} : system.globStatus(path);
      if (roots == null || roots.length == 0) {
        throw new NoSuchFileException(name);
      }
      for (FileStatus root : roots) {
        String shown =
            literal ? name : root.getPath().toString().replaceFirst("(?<=://)[^/]*:[^/]*@", "");
        walk(system, root, shown.replaceFirst("(?<=[^/:])/+$", ""), files, notes);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw TraceException.input(
          "Cannot read %s: %s. Check the path, and that Spark has its file system's connector and credentials."
              .formatted(name, cause(e).replace(given, name)),
          e);
    }
    return Input.listed(name, List.copyOf(files.values()), notes);
  }

  private void walk(
      FileSystem system,
      FileStatus status,
      String name,
      Map<String, Source> files,
      List<NoteEntry> notes) {
    URI uri = status.getPath().toUri();
    if (!status.isDirectory()) {
      String place = (uri.getHost() == null ? "" : "/" + uri.getHost()) + uri.getPath();
      files.put(
          name, Source.remote(name, place, status.getLen(), new HadoopOpener(uri, configuration)));
      return;
    }
    try {
      for (FileStatus child : system.listStatus(status.getPath())) {
        String own = child.getPath().getName();
        if (!Input.isHidden(own)) {
          walk(system, child, name + "/" + own, files, notes);
        }
      }
    } catch (IOException e) {
      notes.add(DamagedFile.unreadable(name + ": " + cause(e)).note());
    }
  }

  private static String cause(Exception e) {
    return e instanceof FileNotFoundException || e instanceof NoSuchFileException
        ? "no such file or folder"
        : String.valueOf(e.getMessage()).lines().findFirst().orElse("");
  }
}
