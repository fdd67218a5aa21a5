package dev.tunelens.internal.load.rawtable;

import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/**
 * One pass over a workbook's parts, before they are parsed. It checks how far they really inflate,
 * and finds the merged cells, which the streaming reader does not report.
 */
final class WorkbookArchive {
  /** Sheets of real numbers inflate about tenfold. */
  private static final int MOST_RATIO = 200;

  private static final long ALWAYS_ALLOWED = 1 << 24;
  private static final long MOST_BYTES = 1 << 29;
  private static final int OVERLAP = 64;
  private static final Pattern MERGE =
      Pattern.compile("mergeCell ref=\"([A-Z]{1,3})(\\d{1,7}):[A-Z]{1,3}(\\d{1,7})\"");
  private static final Pattern RELATION =
      Pattern.compile(
          "<Relationship\\s(?=[^<>]*\\bId=\"([^\"]+)\")[^<>]*\\bTarget=\"(?:/xl/)?([^\"]+)\"");

  /** A merged range: its first column, from 0, and its rows, from 1. */
  record Merge(int column, int firstRow, int lastRow) {}

  private final Map<String, Set<Merge>> merges = new HashMap<>();
  private final Map<String, String> parts = new HashMap<>();

  WorkbookArchive(Source source, byte[] bytes) throws IOException, DamagedFile {
    long limit = Math.min(MOST_BYTES, Math.max(ALWAYS_ALLOWED, (long) MOST_RATIO * bytes.length));
    long inflated = 0;
    try (ZipFile zip =
        ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes)).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        CRC32 checksum = new CRC32();
        String text = "";
        try (InputStream in = zip.getInputStream(entry)) {
          for (byte[] block = in.readNBytes(1 << 18);
              block.length > 0;
              block = in.readNBytes(1 << 18)) {
            inflated += block.length;
            if (inflated > limit) {
              throw BinaryKind.tooLarge(
                  source, "it inflates to more than %s MB".formatted(limit >> 20));
            }
            checksum.update(block);
            text =
                text.substring(Math.max(0, text.length() - OVERLAP))
                    + new String(block, StandardCharsets.ISO_8859_1);
            scan(entry.getName(), text);
          }
        }
        if (checksum.getValue() != entry.getCrc()) {
          throw new IOException("a part's checksum is wrong");
        }
      }
    }
  }

  private void scan(String part, String text) {
    if (part.equals("xl/_rels/workbook.xml.rels")) {
      RELATION
          .matcher(text)
          .results()
          .forEach(found -> parts.put(found.group(1), "xl/" + found.group(2)));
    } else if (text.contains("mergeCell ")) {
      for (Matcher range = MERGE.matcher(text); range.find(); ) {
        int column =
            range.group(1).chars().reduce(0, (sum, letter) -> 26 * sum + letter - 'A' + 1) - 1;
        merges
            .computeIfAbsent(part, key -> new HashSet<>())
            .add(
                new Merge(
                    column, Integer.parseInt(range.group(2)), Integer.parseInt(range.group(3))));
      }
    }
  }

  /** The merged ranges of the sheet with this relationship id. */
  Set<Merge> merges(String sheet) {
    return merges.getOrDefault(parts.getOrDefault(sheet, ""), Set.of());
  }
}
