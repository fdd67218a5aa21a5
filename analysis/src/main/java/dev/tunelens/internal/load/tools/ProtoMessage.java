package dev.tunelens.internal.load.tools;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import java.util.List;

/** The fields of a protocol buffer, by number. An absent field has its type's default. */
record ProtoMessage(UnknownFieldSet fields) {
  /** Throws an IllegalArgumentException if the bytes are no message. */
  static ProtoMessage of(ByteString bytes) {
    try {
      return new ProtoMessage(UnknownFieldSet.parseFrom(bytes));
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static <T> T last(List<T> values, T absent) {
    return values.isEmpty() ? absent : values.get(values.size() - 1);
  }

  boolean has(int number) {
    return fields.hasField(number);
  }

  long integer(int number) {
    return last(fields.getField(number).getVarintList(), 0L);
  }

  double float64(int number) {
    return Double.longBitsToDouble(last(fields.getField(number).getFixed64List(), 0L));
  }

  float float32(int number) {
    return Float.intBitsToFloat(last(fields.getField(number).getFixed32List(), 0));
  }

  ByteString bytes(int number) {
    return last(fields.getField(number).getLengthDelimitedList(), ByteString.EMPTY);
  }

  String text(int number) {
    return bytes(number).toStringUtf8();
  }

  ProtoMessage message(int number) {
    return of(bytes(number));
  }

  List<ProtoMessage> messages(int number) {
    return fields.getField(number).getLengthDelimitedList().stream().map(ProtoMessage::of).toList();
  }
}
