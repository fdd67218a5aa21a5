package dev.tunelens.internal.load.rawtable;

import dev.tunelens.internal.model.runs.Quoted;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Map;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;

/**
 * Writes one Parquet column's values as text.
 *
 * @param durationUnit NumPy's name for the unit, if the column's integers are durations
 */
record ParquetValues(SchemaElement element, String durationUnit) {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "s",
          ChronoUnit.SECONDS,
          "ms",
          ChronoUnit.MILLIS,
          "us",
          ChronoUnit.MICROS,
          "ns",
          ChronoUnit.NANOS);

  String text(ColumnReader reader) {
    return switch (element.type) {
      case BOOLEAN -> String.valueOf(reader.getBoolean());
      case INT32 ->
          integer(
              element.converted_type == ConvertedType.UINT_32
                  ? Integer.toUnsignedLong(reader.getInteger())
                  : reader.getInteger());
      case INT64 -> integer(reader.getLong());
      // Widened as it is, a float's 0.1 would be 0.10000000149.
      case FLOAT -> Cells.ofReal(Double.parseDouble(Float.toString(reader.getFloat())));
      case DOUBLE -> Cells.ofReal(reader.getDouble());
      case INT96 -> {
        ByteBuffer stamp = reader.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        long nanos = stamp.getLong();
        yield Instant.EPOCH
            .plus(Duration.ofDays(stamp.getInt() - JULIAN_DAY_OF_1970))
            .plusNanos(nanos)
            .toString();
      }
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> bytes(reader.getBinary());
    };
  }

  private String integer(long value) {
    LogicalType logical = element.logicalType;
    ConvertedType converted = element.converted_type;
    if (UNITS.containsKey(durationUnit)) {
      return Duration.of(value, UNITS.get(durationUnit)).toString();
    }
    if (logical != null && logical.isSetTIMESTAMP()) {
      TimeUnit unit = logical.getTIMESTAMP().unit;
      return Instant.EPOCH
          .plus(
              value,
              unit.isSetMILLIS()
                  ? ChronoUnit.MILLIS
                  : unit.isSetMICROS() ? ChronoUnit.MICROS : ChronoUnit.NANOS)
          .toString();
    }
    if (converted == null) {
      return Long.toString(value);
    }
    return switch (converted) {
      case DECIMAL -> BigDecimal.valueOf(value, element.scale).toString();
      case DATE -> LocalDate.ofEpochDay(value).toString();
      case TIMESTAMP_MILLIS -> Instant.ofEpochMilli(value).toString();
      case TIMESTAMP_MICROS -> Instant.EPOCH.plus(value, ChronoUnit.MICROS).toString();
      case UINT_64 -> Long.toUnsignedString(value);
      default -> Long.toString(value);
    };
  }

  private String bytes(Binary value) {
    if (element.converted_type == ConvertedType.DECIMAL) {
      return new BigDecimal(new BigInteger(value.getBytes()), element.scale).toString();
    }
    if (element.logicalType != null && element.logicalType.isSetFLOAT16()) {
      return Cells.ofReal(half(value.get2BytesLittleEndian()));
    }
    return element.type == Type.FIXED_LEN_BYTE_ARRAY
        ? HexFormat.of().formatHex(value.getBytes())
        : value.length() == 0 ? "" : Quoted.of(value.toStringUsingUTF8());
  }

  /** IEEE 754 binary16. */
  private static double half(short bits) {
    int exponent = (bits >> 10) & 0x1f;
    int fraction = bits & 0x3ff;
    double size =
        exponent == 0x1f
            ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
            : Math.scalb(
                (double) (exponent == 0 ? fraction : fraction + 0x400), Math.max(exponent, 1) - 25);
    return bits < 0 ? -size : size;
  }
}
