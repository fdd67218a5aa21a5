package dev.tunelens.internal.load.tools;

import com.google.protobuf.ByteString;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.rawtable.Cells;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Quoted;
import dev.tunelens.internal.model.runs.SearchRange;
import dev.tunelens.internal.model.runs.Status;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What one event file holds of one run. The field numbers are those of TensorBoard's event.proto,
 * summary.proto and tensor.proto, and of the hparams plug-in's plugin_data.proto and api.proto.
 */
final class EventSession {
  final Source file;
  final Path folder;
  final Map<String, String> hyperparameters = new TreeMap<>();
  final Map<String, SearchRange> ranges = new HashMap<>();

  /** A {@link Status}; empty if the file does not say. */
  String status = "";

  /** Seconds since 1970. */
  double start = Double.NaN;

  /** The step at which training was resumed. What earlier sessions logged from there on is void. */
  private double resumedAt = Double.POSITIVE_INFINITY;

  /** Their times count from 1970. */
  private final Map<String, Curve.Builder> scalars = new LinkedHashMap<>();

  EventSession(Source file) {
    this.file = file;
    this.folder = Folders.of(file).orElse(Path.of("."));
  }

  Set<String> tags() {
    return scalars.keySet();
  }

  /** Whether these settings cannot be of the same run. Lightning logs a run's in several parts. */
  static boolean conflict(Map<String, String> some, Map<String, String> others) {
    return some.entrySet().stream()
        .anyMatch(own -> !own.getValue().equals(others.getOrDefault(own.getKey(), own.getValue())));
  }

  /** Adds an event, and returns the session that later events belong to. */
  EventSession add(ProtoMessage event) {
    double time = event.float64(1);
    if (Double.isNaN(start) && time > 0) {
      start = time;
    }
    // SessionLog.START
    if (event.message(7).integer(1) == 1) {
      if (!scalars.isEmpty()) {
        return new EventSession(file).add(event);
      }
      resumedAt = (double) event.integer(2);
    }
    for (ProtoMessage value : event.message(5).messages(1)) {
      String tag = value.text(1);
      if (tag.startsWith("_hparams_/")) {
        if (!addPluginData(value.message(9).message(1).message(2))) {
          return new EventSession(file).add(event);
        }
      } else {
        OptionalDouble scalar =
            value.has(2) ? OptionalDouble.of(value.float32(2)) : scalar(value.message(8));
        // Lightning logs this placeholder to make TensorBoard show the hyperparameters.
        if (scalar.isPresent() && !(tag.equals("hp_metric") && scalar.getAsDouble() == -1)) {
          scalars
              .computeIfAbsent(tag, Curve::named)
              .add((double) event.integer(2), time > 0 ? time : Double.NaN, scalar.getAsDouble());
        }
      }
    }
    return this;
  }

  /** The value of a tensor that has one element: a float, a double or an integer. */
  private static OptionalDouble scalar(ProtoMessage tensor) {
    int type = (int) tensor.integer(1);
    int field =
        switch (type) {
          case 1 -> 5;
          case 2 -> 6;
          case 3 -> 7;
          case 9 -> 10;
          default -> 0;
        };
    if (field == 0
        || tensor.message(2).messages(2).stream().anyMatch(size -> size.integer(1) != 1)) {
      return OptionalDouble.empty();
    }
    boolean raw = !tensor.bytes(4).isEmpty();
    ByteBuffer bytes =
        tensor.bytes(raw ? 4 : field).asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    if (!bytes.hasRemaining()) {
      return OptionalDouble.of(
          type == 1
              ? tensor.float32(field)
              : type == 2 ? tensor.float64(field) : (double) tensor.integer(field));
    }
    // One packed whole number reads as a message, once it has the tag of field 1.
    return OptionalDouble.of(
        switch (type) {
          case 1 -> bytes.getFloat();
          case 2 -> bytes.getDouble();
          default ->
              (double)
                  (!raw
                      ? ProtoMessage.of(
                              ByteString.copyFrom(new byte[] {8}).concat(tensor.bytes(field)))
                          .integer(1)
                      : type == 3 ? bytes.getInt() : bytes.getLong());
        });
  }

  /** False if the data start another session. */
  private boolean addPluginData(ProtoMessage data) {
    Map<String, String> started = new HashMap<>();
    data.message(3)
        .messages(1)
        .forEach(entry -> started.put(entry.text(1), text(entry.message(2))));
    if (conflict(started, hyperparameters)) {
      return false;
    }
    hyperparameters.putAll(started);
    for (ProtoMessage info : data.message(2).messages(4)) {
      List<String> choices = info.message(5).messages(1).stream().map(EventSession::text).toList();
      ProtoMessage interval = info.message(6);
      if (!choices.isEmpty()) {
        ranges.put(info.text(1), SearchRange.ofChoices(choices));
      } else if (interval.float64(1) < interval.float64(2)) {
        ranges.put(
            info.text(1), SearchRange.ofReals(interval.float64(1), interval.float64(2), false, 0));
      }
    }
    if (data.has(4)) {
      long ended = data.message(4).integer(1);
      status = ended == 2 ? Status.FAILED : ended == 3 ? Status.UNFINISHED : "";
    }
    return true;
  }

  /** A google.protobuf.Value. */
  private static String text(ProtoMessage value) {
    if (value.has(2)) {
      return Cells.of(value.float64(2));
    }
    return value.has(3)
        ? Quoted.of(value.text(3))
        : value.has(4) ? String.valueOf(value.integer(4) != 0) : "None";
  }

  /**
   * Gives a run the scalars, start and status of its sessions, which are emptied. A scalar is named
   * after its folder where that lies below the run's and holds no hyperparameters.
   */
  static void writeTo(List<EventSession> sessions, Path home, LoggedRun run) {
    double began =
        sessions.stream()
            .mapToDouble(own -> own.start)
            .filter(Double::isFinite)
            .min()
            .orElse(Double.NaN);
    Set<Path> withSettings =
        sessions.stream()
            .filter(own -> !own.hyperparameters.isEmpty() && !TensorBoard.isSplit(own.folder))
            .map(own -> own.folder)
            .collect(Collectors.toSet());
    StepLog log = new StepLog();
    List<EventSession> ordered =
        sessions.stream().sorted(Comparator.comparingDouble(own -> own.start)).toList();
    for (EventSession session : ordered) {
      double purged =
          ordered.stream()
              .skip(ordered.indexOf(session) + 1L)
              .filter(later -> later.folder.equals(session.folder))
              .mapToDouble(later -> later.resumedAt)
              .min()
              .orElse(Double.POSITIVE_INFINITY);
      boolean plain = session.folder.equals(home) || withSettings.contains(session.folder);
      String prefix = plain ? "" : Folders.name(session.folder) + "/";
      session.scalars.forEach(
          (tag, points) -> {
            Curve curve = points.build();
            IntStream.range(0, curve.size())
                .filter(i -> curve.step(i) < purged)
                .forEach(
                    i ->
                        log.add(
                            prefix + tag, curve.step(i), curve.time(i) - began, curve.value(i)));
          });
      if (!session.status.isEmpty()) {
        run.ended(session.status, session.status);
      }
    }
    sessions.forEach(session -> session.scalars.clear());
    log.writeTo(run);
    run.details = run.details.startedAt(began);
  }
}
