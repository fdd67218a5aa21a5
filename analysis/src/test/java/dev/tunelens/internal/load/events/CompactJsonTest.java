package dev.tunelens.internal.load.events;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

/** Expected values are Jackson's. */
class CompactJsonTest {
  private static final ObjectMapper JACKSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private static final String RDD =
      "{\"RDD ID\":15,\"Scope\":\"{\\\"id\\\":\\\"a\\/b\\\"}\",\"Parent IDs\":[14,-3,0],\"Use Disk\":false}";

  private static final String LINE =
      "{\"Event\":\"E\",\"RDD Info\":[%s,%s],\"Details\":\"a\\n\\tb\\\\\",\"modifiedConfigs\":{\"k\":true},\"x\":null,\"y\":{},\"z\":[],\"Time\":999999999999999999}"
          .formatted(RDD, RDD);

  private final CompactJson.Parsed[] recent = new CompactJson.Parsed[7];

  @Test
  void usualLineIsRead() throws IOException {
    assertThat(isRead(LINE)).isTrue();
  }

  @Test
  void changedLineIsReadAsJacksonDoesOrNotAtAll() throws IOException {
    int read = 0;
    for (int at = 0; at < LINE.length(); at++) {
      assertThat(isRead(LINE.substring(0, at))).isFalse();
      isRead(LINE.substring(0, at) + "}");
      for (int lost = 0; lost <= 1; lost++) {
        isRead(LINE.substring(0, at) + LINE.substring(at + lost));
        for (char c : "\"\\{}[],:09-.eu \0\t\u00e9".toCharArray()) {
          read += isRead(LINE.substring(0, at) + c + LINE.substring(at + lost)) ? 1 : 0;
        }
      }
    }
    assertThat(read).isGreaterThan(1000);
  }

  private boolean isRead(String line) throws IOException {
    JsonNode ours = CompactJson.parse(line, name -> true, recent);
    if (ours != null) {
      JsonNode theirs = JACKSON.readTree(line.getBytes(StandardCharsets.ISO_8859_1));
      assertThat(ours.toString()).as(line).isEqualTo(theirs.toString());
    }
    return ours != null;
  }
}
