package dev.tunelens.internal.load.requests;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Decoding;
import dev.tunelens.internal.io.JsonText;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.input.Loader;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.requests.RequestFiles;
import dev.tunelens.internal.model.requests.Requests;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads each file as a request log of its own. */
public final class RequestLoader implements Loader<RequestFiles> {
  private static final int FILES_JUDGED = 5;

  private final Map<String, String> flags;

  /** Takes the values of the flags that {@link RequestOptions} knows. */
  public RequestLoader(Map<String, String> flags) {
    this.flags = flags;
  }

  @Override
  public List<String> formats() {
    return Stream.of(RequestFormat.values()).map(format -> format.id).toList();
  }

  /** Whether the file, or most of a sample of the folder's files, surely is a request log. */
  @Override
  public boolean recognizes(Input input) {
    List<Source> files = input.files();
    int judged = Math.min(files.size(), FILES_JUDGED);
    int votes = 0;
    for (int i = 0; i < judged; i++) {
      Source file = files.get((int) ((long) i * files.size() / judged));
      try {
        if (files.size() == 1 || !isProse(file)) {
          votes += RequestFormat.of(RequestFormat.head(file)) == null ? -1 : 1;
        }
      } catch (IOException e) {
        votes--;
      }
    }
    return votes > 0;
  }

  private static boolean isProse(Source file) {
    return file.name().endsWith(".md")
        || file.name().endsWith(".py")
        || file.name().endsWith(".html");
  }

  @Override
  public RequestFiles read(List<Input> inputs, @Nullable String format) {
    RequestOptions options = RequestOptions.of(flags);
    RequestFormat named = format == null ? null : named(format);
    List<Requests> logs = new ArrayList<>();
    List<NoteEntry> notes = new ArrayList<>();
    List<Origin> origins = new ArrayList<>();
    String unordered = "";
    for (Input input : inputs) {
      List<NoteEntry> own = new ArrayList<>(input.notes());
      List<String> formats = new ArrayList<>();
      int first = logs.size();
      for (Source file : input.files()) {
        try {
          if (!(input.isFolder() && isProse(file))) {
            RequestFormat found = named == null ? format(file) : named;
            logs.add(read(file, found, options, own));
            formats.add(found.id);
          }
        } catch (TraceException e) {
          own.add(DamagedFile.among(input.isFolder(), file, e).note());
        }
      }
      if (formats.isEmpty()) {
        throw TraceException.input(
            "Found no request log in " + input.name() + "." + FoldedNote.reason(own));
      }
      if (!LogOrder.sort(logs.subList(first, logs.size())) && first == 0) {
        unordered = input.name();
      }
      notes.addAll(own);
      origins.add(
          input.origin(
              String.join(", ", formats.stream().distinct().toList()), input.files(), List.of()));
    }
    List<String> bare =
        logs.stream().filter(log -> log.unit() == Unit.NONE).map(Requests::name).toList();
    if (!bare.isEmpty() && bare.size() < logs.size()) {
      throw TraceException.usage(
          "Cannot compare %s with the other logs: its unit is not stated. Give --unit, such as --unit ms."
              .formatted(bare.get(0)));
    }
    for (String name : bare) {
      notes.add(
          NoteCode.LATENCY_UNIT_UNKNOWN
              .note(
                  "The log states no unit, so its times are shown as written. Give --unit, such as --unit ms.")
              .at(name));
    }
    if (!unordered.isEmpty()) {
      notes.add(
          NoteCode.BASELINE_UNKNOWN
              .note(
                  "Nothing shows which of a folder's logs came first, so the first by name is the baseline. Name the files in order.")
              .at(unordered));
    }
    return new RequestFiles(logs, unordered.isEmpty(), notes, origins);
  }

  private RequestFormat named(String name) {
    return Stream.of(RequestFormat.values())
        .filter(one -> one.id.equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> NearMatches.unknown("format of request logs", name, formats()));
  }

  private static RequestFormat format(Source file) {
    String head = head(file);
    RequestFormat sure = RequestFormat.of(head);
    if (sure != null) {
      return sure;
    }
    if (head.contains("<testResults")) {
      throw refusal(
          file, "it is JMeter's XML. Save CSV, with -Jjmeter.save.saveservice.output_format=csv");
    }
    boolean vllm = head.contains("\"request_throughput\"") || head.contains("\"ttfts\"");
    return vllm ? RequestFormat.VLLM : RequestFormat.TABLE;
  }

  private static String head(Source file) {
    try {
      byte[] bytes = file.head();
      if (Source.isLfsPointer(bytes)) {
        throw TraceException.input(
            "Cannot read %s: it is a Git LFS pointer. %s"
                .formatted(file.name(), DamagedFile.LFS_REMEDY));
      }
      String head = Decoding.text(bytes);
      if (head.isBlank()) {
        throw refusal(file, "it is empty");
      }
      return head;
    } catch (IOException e) {
      throw refusal(file, Words.cause(e));
    }
  }

  private static Requests read(
      Source file, RequestFormat format, RequestOptions options, List<NoteEntry> notes) {
    boolean json = JsonText.begins(head(file));
    if (format != RequestFormat.TABLE && !options.columns().isEmpty()) {
      throw TraceException.usage(
          "%s is read as %s, whose columns are known. To choose others, add --from request-table."
              .formatted(file.name(), format.id));
    }
    List<NoteEntry> own = new ArrayList<>();
    try {
      Requests log =
          switch (format) {
            case JMETER -> RequestRows.jmeter(file, own);
            case K6 -> json ? RequestJson.k6(file, own) : RequestRows.k6(file, own);
            case VLLM -> RequestJson.vllm(file, own);
            case LLMPERF -> RequestJson.llmperf(file, own);
            case MLPERF -> RequestJson.mlperf(file, own);
            case HGRM -> Hgrm.read(file, options.perSecond(), own);
            case TABLE ->
                json
                    ? RequestJson.table(file, options, own)
                    : RequestRows.table(file, options, own);
          };
      if (log.all().requests() == 0) {
        own.removeIf(note -> NoteCode.REQUEST_COLUMNS.marks(note));
        throw TraceException.input(
            "Found no requests in " + file.name() + "." + FoldedNote.reason(own));
      }
      notes.addAll(own);
      return log;
    } catch (DamagedFile e) {
      throw TraceException.input(
          "Cannot read %s. Is it a %s log?".formatted(e.note().place(), format.id), e);
    } catch (IOException e) {
      throw refusal(file, JsonText.cause(e, file.name()) + ". Copy it again");
    }
  }

  static TraceException refusal(Source file, String cause) {
    return TraceException.input("Cannot read " + file.name() + ": " + cause + ".");
  }
}
