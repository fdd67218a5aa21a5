import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs small SQL jobs, each as a Spark application of its own in one JVM. A line of standard input
 * names a job, its settings file and its data folder, apart by tabs. The answer is a line with the
 * job's seconds and its application's id.
 */
public final class SparkJobs {
  private static final int SMALL_FILES = 400;

  private SparkJobs() {}

  public static void main(String[] args) throws IOException {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split("\t", -1);
      Properties settings = new Properties();
      try (Reader file = Files.newBufferedReader(Path.of(words[1]))) {
        settings.load(file);
      }
      SparkSession.Builder builder = SparkSession.builder().appName(words[0]);
      settings.forEach((key, value) -> builder.config(key.toString(), value.toString()));
      try (SparkSession spark = builder.getOrCreate()) {
        long start = System.nanoTime();
        run(spark, words[0], Path.of(words[2]));
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.println(seconds + " " + spark.sparkContext().applicationId());
      }
    }
  }

  private static void run(SparkSession spark, String job, Path data) throws IOException {
    if (job.equals("write-small-files")) {
      writeSmallFiles(spark, data);
    } else if (job.startsWith("compact-into-")) {
      int files = Integer.parseInt(job.substring("compact-into-".length()));
      spark.read().parquet(data.toString()).coalesce(files).write().parquet(data + "-compacted");
    } else {
      query(spark, job, data).write().format("noop").mode("overwrite").save();
    }
  }

  private static Dataset<Row> query(SparkSession spark, String job, Path data) {
    return switch (job) {
      case "many-partitions" ->
          spark.sql("select id % 5000 k, sum(id) from range(0, 200000, 1, 2) group by k");
      case "spill" ->
          spark.sql(
              """
              select row_number() over (partition by k order by v)
              from (select id % 1000 k, xxhash64(id) v from range(0, 1200000, 1, 2))
              """);
      case "join", "tuned" ->
          spark.sql(
              """
              select f.v + d.w
              from (select id % 1000 k, xxhash64(id) v from range(0, 2000000, 1, 2)) f
              join (select id k, id * 2 w from range(0, 1000, 1, 1)) d on f.k = d.k
              """);
      // One row in a thousand waits, as for a remote call, so that no idle core is needed to gain.
      case "skew" ->
          spark.sql(
              """
              select if((f.v + d.w) % 1000 = 0, reflect('java.lang.Thread', 'sleep', 40L), '')
              from (select if(id % 20 = 0, id, 0) k, xxhash64(id) v from range(0, 400000, 1, 8)) f
              join (select id k, id % 2 w from range(0, 150000, 1, 2)) d on f.k = d.k
              """);
      case "wide-rows" ->
          spark.sql("select repeat('a', 4000 + id % 2) from range(0, 200000, 1, 2)").repartition(2);
      case "sort" ->
          spark.sql(
              """
              select xxhash64(id) v, repeat('a', 200 + id % 2) from range(0, 2000000, 1, 2) sort by v
              """);
      // Each group waits, as for a remote call.
      case "lookups" ->
          spark.sql(
              """
              select reflect('java.lang.Thread', 'sleep', count(*))
              from range(0, 3000, 1, 2) group by id % 200
              """);
      case "small-files" ->
          spark.read().schema("v long").parquet(data.toString()).selectExpr("sum(v)");
      default -> throw new IllegalArgumentException("no such job: " + job);
    };
  }

  private static void writeSmallFiles(SparkSession spark, Path data) throws IOException {
    spark.sql("select id v from range(0, 2000, 1, 1)").write().parquet(data.toString());
    try (Stream<Path> files = Files.list(data)) {
      Path one = files.filter(file -> file.toString().endsWith(".parquet")).findFirst().get();
      for (int i = 1; i < SMALL_FILES; i++) {
        Files.copy(one, data.resolve("copy-" + i + ".parquet"));
      }
    }
  }
}
