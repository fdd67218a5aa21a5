package dev.tunelens.internal.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.pmod;
import static org.apache.spark.sql.functions.xxhash64;

import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Training and test rows. A row's side follows from a hash of its features, where Spark's {@code
 * randomSplit} draws for each partition and so gives another test set on another number of cores.
 */
record Split(Dataset<Row> train, Dataset<Row> test) {
  private static final long BUCKETS = 1_000_000;

  static Split of(Dataset<Row> examples, double testFraction, long seed) {
    Column heldOut =
        pmod(xxhash64(lit(seed), col("features")), lit(BUCKETS))
            .lt(Math.round(testFraction * BUCKETS));
    return new Split(examples.filter(heldOut.equalTo(false)), examples.filter(heldOut));
  }
}
