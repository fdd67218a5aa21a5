package dev.tunelens.internal.analyses.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.internal.analyses.cluster.JobOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyTest {
  /** Random jobs, with ties and some of zero length. */
  private static Pool pool(long seed, Pool.PoolObserver observer) {
    Random random = new Random(seed);
    int gpus = 1 + random.nextInt(16);
    int jobs = 1 + random.nextInt(60);
    return new Pool(
        gpus,
        random.ints(jobs, 0, 50).sorted().mapToDouble(step -> 100.0 * step).toArray(),
        random.ints(jobs, 0, 40).mapToDouble(step -> step * step * 2.5).toArray(),
        IntStream.range(0, jobs)
            .map(job -> random.nextBoolean() ? 1 : 1 + random.nextInt(gpus))
            .toArray(),
        observer);
  }

  private record Change(double time, int job, int gpus) {}

  @Property(tries = 500, seed = "1")
  void noPolicyExceedsThePoolOrLosesWork(@ForAll long seed, @ForAll Scheduler scheduler) {
    List<Change> changes = new ArrayList<>();
    Pool pool = pool(seed, (time, job, gpus) -> changes.add(new Change(time, job, gpus)));
    Random random = new Random(~seed);
    pool.run(
        scheduler.on(
            pool,
            JobOptions.DEFAULT
                .with(copy -> copy.fairness = random.nextInt(6) / 5.0)
                .with(copy -> copy.lease = 100.1 + random.nextInt(900)),
            seed));

    // The books are kept anew here, from what each job held and when.
    int[] held = new int[pool.demand.length];
    double[] done = new double[held.length];
    double now = 0;
    for (Change change : changes) {
      assertThat(change.time()).isGreaterThanOrEqualTo(Math.max(now, pool.submit[change.job()]));
      double passed = change.time() - now;
      Arrays.setAll(done, job -> done[job] + held[job] * passed);
      now = change.time();
      held[change.job()] = change.gpus();
      assertThat(IntStream.of(held).sum()).isLessThanOrEqualTo(pool.size);
      int demand = pool.demand[change.job()];
      assertThat(change.gpus())
          .isBetween(0, demand)
          .matches(gpus -> scheduler == Scheduler.THEMIS || gpus % demand == 0);
    }
    assertThat(held).containsOnly(0);
    for (int job = 0; job < held.length; job++) {
      assertThat(done[job]).isCloseTo(pool.duration[job] * pool.demand[job], within(1e-6));
    }
  }

  @Property(tries = 200, seed = "1")
  void themisLeavesNoGpuIdleWhileAJobWantsIt(@ForAll long seed) {
    Pool pool = pool(seed, (time, job, gpus) -> {});
    Policy themis = new Themis(pool, JobOptions.DEFAULT, seed);
    List<Integer> arrived = new ArrayList<>();
    pool.run(
        new Policy() {
          @Override
          public void arrive(int job) {
            arrived.add(job);
            themis.arrive(job);
          }

          @Override
          public void schedule() {
            themis.schedule();
            int wanted =
                arrived.stream()
                    .filter(job -> !pool.hasEnded(job))
                    .mapToInt(job -> pool.demand[job])
                    .sum();
            assertThat(pool.size - pool.free()).isEqualTo(Math.min(pool.size, wanted));
          }

          @Override
          public double nextCall() {
            return themis.nextCall();
          }
        });
  }

  @Property(tries = 200, seed = "1")
  void backfillStartsWhatAScanOfTheQueueWould(@ForAll long seed) {
    Pool indexed = pool(seed, (time, job, gpus) -> {});
    indexed.run(new Backfill(indexed));
    Pool scanned = pool(seed, (time, job, gpus) -> {});
    scanned.run(new Scan(scanned, new ArrayList<>()));
    assertThat(indexed.firstStart).isEqualTo(scanned.firstStart);
  }

  /**
   * Backfilling by its definition: a job may start if the first one's earliest start stays as it
   * is.
   */
  private record Scan(Pool pool, List<Integer> queue) implements Policy {
    @Override
    public void arrive(int job) {
      queue.add(job);
    }

    @Override
    public void schedule() {
      for (Integer job : List.copyOf(queue)) {
        if (pool.demand[job] <= pool.free() && (job.equals(queue.get(0)) || isHarmless(job))) {
          pool.assign(job, pool.demand[job]);
          queue.remove(job);
        }
      }
    }

    private boolean isHarmless(int job) {
      int needed = pool.demand[queue.get(0)];
      double earliest =
          pool.running().stream()
              .mapToDouble(other -> pool.end[other])
              .filter(end -> freeAt(end) >= needed)
              .min()
              .orElseThrow();
      return pool.now() + pool.duration[job] <= earliest
          || freeAt(earliest) - pool.demand[job] >= needed;
    }

    private int freeAt(double time) {
      return pool.size
          - pool.running().stream().filter(job -> pool.end[job] > time).mapToInt(pool::held).sum();
    }
  }

  @ParameterizedTest
  @CsvSource({"FIFO,6000,6060", "LAS,6060,660", "THEMIS,6060,660"})
  void aShortJobOvertakesALongOneWhenTheLeaseEnds(
      Scheduler scheduler, double longEnd, double shortEnd) {
    Pool pool =
        new Pool(
            4,
            new double[] {0, 10},
            new double[] {6000, 60},
            new int[] {4, 4},
            (time, job, gpus) -> {});
    pool.run(scheduler.on(pool, JobOptions.DEFAULT, 1));
    assertThat(pool.end).containsExactly(longEnd, shortEnd);
  }
}
