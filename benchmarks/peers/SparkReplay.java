import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.apache.spark.scheduler.ReplayListenerBus;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** Replays a folder of logs with Spark's own reader, and prints the tasks' run time in milliseconds. */
public final class SparkReplay {
  private static final LongAdder RUN_TIME = new LongAdder();

  /** Takes the folder, and "all" to use a thread for each core. */
  public static void main(String[] args) throws IOException {
    List<Path> logs;
    try (Stream<Path> files = Files.list(Path.of(args[0]))) {
      logs = files.toList();
    }
    (args[1].equals("all") ? logs.parallelStream() : logs.stream()).forEach(SparkReplay::replay);
    System.out.println(RUN_TIME.sum());
  }

  private static void replay(Path log) {
    ReplayListenerBus bus = new ReplayListenerBus();
    bus.addListener(
        new SparkListener() {
          @Override
          public void onTaskEnd(SparkListenerTaskEnd end) {
            RUN_TIME.add(end.taskMetrics().executorRunTime());
          }
        });
    try (InputStream in = Files.newInputStream(log)) {
      bus.replay(in, log.toString(), false, ReplayListenerBus.SELECT_ALL_FILTER());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
