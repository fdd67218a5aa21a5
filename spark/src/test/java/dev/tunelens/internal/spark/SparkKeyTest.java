package dev.tunelens.internal.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.internal.model.spark.SparkKey;
import org.apache.spark.internal.config.ConfigEntry;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds each advised key's first version against the declarations in Spark's own jars. */
class SparkKeyTest {
  @ParameterizedTest
  @EnumSource(SparkKey.class)
  void itsFirstVersionIsSparks(SparkKey key) throws ClassNotFoundException {
    Class.forName("org.apache.spark.internal.config.package$");
    Class.forName("org.apache.spark.sql.internal.SQLConf$");
    assertThat(ConfigEntry.findEntry(key.key()).version()).startsWith(key.since() + ".");
  }
}
