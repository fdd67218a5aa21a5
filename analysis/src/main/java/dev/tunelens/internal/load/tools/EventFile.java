package dev.tunelens.internal.load.tools;

import com.google.protobuf.ByteString;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.runs.Status;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/** Reads a TensorBoard event file: records with checksums, each of which holds one event. */
final class EventFile {
  private static final int HEADER_BYTES = 12;

  /** Larger records hold graphs, images or audio. */
  private static final int LARGEST_READ = 1 << 24;

  private static final Pattern NAME =
      Pattern.compile(
          "(?s).*tfevents[^/\\\\]*(?<!\\.profile-empty|\\.csv|\\.json|\\.sagemaker-uploaded)");

  private EventFile() {}

  static boolean isNamedSo(Source file) {
    return file.name().contains("tfevents") && NAME.matcher(file.name()).matches();
  }

  /** Whether it starts with a length and that length's checksum. */
  static boolean startsWithRecord(Source file) {
    try (InputStream in = file.open()) {
      byte[] header = in.readNBytes(HEADER_BYTES);
      return header.length == HEADER_BYTES && isSound(header);
    } catch (IOException e) {
      return false;
    }
  }

  /** Whether hyperparameters are logged near its start. */
  static boolean startsSession(Source file) {
    try {
      return new String(file.head(), StandardCharsets.ISO_8859_1)
          .contains("_hparams_/session_start_info");
    } catch (IOException e) {
      return false;
    }
  }

  /** Gives a run the scalars of event files in its folder. */
  static void writeAll(List<Source> files, Path folder, LoggedRun run, Consumer<NoteEntry> notes) {
    EventSession.writeTo(
        files.stream().flatMap(file -> read(file, notes).stream()).toList(), folder, run);
  }

  /** The file's sessions: one, unless it logs other hyperparameters as it goes. */
  static List<EventSession> read(Source file, Consumer<NoteEntry> notes) {
    List<EventSession> sessions = new ArrayList<>(List.of(new EventSession(file)));
    long record = 0;
    try (InputStream in = new BufferedInputStream(file.open(), 1 << 16)) {
      if (Source.isLfsPointer(file.head())) {
        notes.accept(DamagedFile.lfsPointer(file).note());
        return List.of();
      }
      for (byte[] header = in.readNBytes(HEADER_BYTES);
          header.length > 0;
          header = in.readNBytes(HEADER_BYTES)) {
        record++;
        EventSession last = sessions.get(sessions.size() - 1);
        ByteBuffer event = payload(header, in);
        EventSession next = last.add(ProtoMessage.of(ByteString.copyFrom(event)));
        if (next != last) {
          sessions.add(next);
        }
      }
    } catch (EOFException e) {
      sessions.get(sessions.size() - 1).status = Status.UNFINISHED;
      notes.accept(
          NoteCode.FILE_CUT
              .note(
                  "An event file ends inside a record, so its run counts as unfinished. Copy it again once the run has ended.")
              .at(file.name() + ", record " + record));
    } catch (IOException | IllegalArgumentException | BufferUnderflowException e) {
      sessions.get(sessions.size() - 1).status = Status.DAMAGED;
      String cause = e instanceof IOException failure ? Words.cause(failure) : "it is not an event";
      notes.accept(
          NoteCode.LOG_DAMAGED
              .note(
                  "An event file is damaged, so its run is left out of rankings. Restore it from its source.")
              .at("%s, record %s: %s".formatted(file.name(), record, cause)));
    }
    return sessions;
  }

  private static ByteBuffer payload(byte[] header, InputStream in) throws IOException {
    if (header.length < HEADER_BYTES) {
      throw new EOFException();
    }
    long length = littleEndian(header).getLong();
    if (!isSound(header) || length < 0) {
      throw new IOException("the checksum of its length is wrong");
    }
    if (length > LARGEST_READ) {
      in.skipNBytes(length + Integer.BYTES);
      return ByteBuffer.allocate(0);
    }
    int size = (int) length;
    byte[] data = in.readNBytes(size + Integer.BYTES);
    if (data.length < size + Integer.BYTES) {
      throw new EOFException();
    }
    if (checksum(data, size) != littleEndian(data).getInt(size)) {
      throw new IOException("its checksum is wrong");
    }
    return ByteBuffer.wrap(data, 0, size);
  }

  private static boolean isSound(byte[] header) {
    return checksum(header, Long.BYTES) == littleEndian(header).getInt(Long.BYTES);
  }

  /** CRC-32C, masked as TFRecord files have it. */
  private static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return Integer.rotateRight((int) crc.getValue(), 15) + 0xa282ead8;
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
