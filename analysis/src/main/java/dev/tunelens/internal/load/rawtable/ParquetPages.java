package dev.tunelens.internal.load.rawtable;

import com.github.luben.zstd.Zstd;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** The pages of one column chunk, decompressed. Parquet's own reader of these needs Hadoop. */
final class ParquetPages implements PageReader {
  private static final int MOST_BYTES = 1 << 28;

  private final Source source;
  private final ColumnMetaData chunk;
  private final Deque<DataPage> pages = new ArrayDeque<>();
  private @Nullable DictionaryPage dictionary;
  private long inflated;

  ParquetPages(Source source, byte[] file, ColumnMetaData chunk) throws IOException, DamagedFile {
    this.source = source;
    this.chunk = chunk;
    long start =
        chunk.dictionary_page_offset > 0
            ? Math.min(chunk.dictionary_page_offset, chunk.data_page_offset)
            : chunk.data_page_offset;
    InputStream in = new ByteArrayInputStream(file);
    in.skipNBytes(start);
    for (long values = 0; values < chunk.num_values; ) {
      PageHeader header = Util.readPageHeader(in);
      byte[] stored = in.readNBytes(header.compressed_page_size);
      CRC32 checksum = new CRC32();
      checksum.update(stored);
      if (header.isSetCrc() && header.crc != (int) checksum.getValue()) {
        throw DamagedFile.unreadable(source.name() + ": the checksum of a page is wrong");
      }
      values += add(header, stored);
    }
  }

  /** Returns the number of the page's values. */
  private int add(PageHeader header, byte[] stored) throws IOException, DamagedFile {
    int size = header.uncompressed_page_size;
    if (header.isSetDictionary_page_header()) {
      dictionary =
          new DictionaryPage(
              inflate(stored, size), header.dictionary_page_header.num_values, Encoding.PLAIN);
    } else if (header.isSetData_page_header()) {
      DataPageHeader page = header.data_page_header;
      pages.add(
          new DataPageV1(
              inflate(stored, size),
              page.num_values,
              size,
              null,
              encoding(page.repetition_level_encoding),
              encoding(page.definition_level_encoding),
              encoding(page.encoding)));
      return page.num_values;
    } else if (header.isSetData_page_header_v2()) {
      DataPageHeaderV2 page = header.data_page_header_v2;
      int repetition = page.repetition_levels_byte_length;
      int levels = repetition + page.definition_levels_byte_length;
      byte[] data = Arrays.copyOfRange(stored, levels, stored.length);
      pages.add(
          DataPageV2.uncompressed(
              page.num_rows,
              page.num_nulls,
              page.num_values,
              BytesInput.from(stored, 0, repetition),
              BytesInput.from(stored, repetition, levels - repetition),
              encoding(page.encoding),
              page.is_compressed ? inflate(data, size - levels) : BytesInput.from(data),
              null));
      return page.num_values;
    }
    return 0;
  }

  private static Encoding encoding(Enum<?> stored) {
    return Encoding.valueOf(stored.name());
  }

  private BytesInput inflate(byte[] stored, int size) throws IOException, DamagedFile {
    if (chunk.codec == CompressionCodec.UNCOMPRESSED || size == 0) {
      return BytesInput.from(size == 0 ? new byte[0] : stored);
    }
    inflated += size;
    if (inflated > MOST_BYTES) {
      throw BinaryKind.tooLarge(source, "a column inflates to more than 256 MB");
    }
    return BytesInput.from(
        switch (chunk.codec) {
          case SNAPPY -> {
            if (Snappy.uncompressedLength(stored) != size) {
              throw new IOException("a page has the wrong length");
            }
            yield Snappy.uncompress(stored);
          }
          case ZSTD -> Zstd.decompress(stored, size);
          case LZ4_RAW -> LZ4Factory.safeInstance().safeDecompressor().decompress(stored, size);
          case GZIP -> {
            try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(stored))) {
              yield in.readNBytes(size);
            }
          }
          default ->
              throw new DamagedFile(
                  NoteCode.FILE_SKIPPED,
                  "A Parquet file's compression is not supported, and it was skipped. Write it with Snappy, Zstandard or gzip.",
                  source.name() + ": " + chunk.codec);
        });
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    return dictionary;
  }

  @Override
  public long getTotalValueCount() {
    return chunk.num_values;
  }

  @Override
  public @Nullable DataPage readPage() {
    return pages.poll();
  }
}
