package dev.tunelens.internal.analyses.replay;

import dev.tunelens.internal.analyses.cluster.JobOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Themis (Mahajan et al., NSDI 2020). Whenever GPUs come free, the worst-off 1 − f of the jobs that
 * want more bid for them in an {@link Auction}. What the winners forfeit goes to the others at
 * random, and back to the bidders if no other wants it.
 */
final class Themis implements Policy {
  private final Pool pool;
  private final JobOptions options;
  private final Leases leases;
  private final SplittableRandom random;

  /** The first {@link #count} are the jobs that held less than their demand, when last seen. */
  private final int[] wanting;

  private int count;

  /** What each job is to hold once this instant's decision is carried out. */
  private final int[] planned;

  /** The jobs whose plan this instant's decision has changed. */
  private final List<Integer> replanned = new ArrayList<>();

  /** {@link #rest} on no GPUs, which does not change while a job waits. */
  private final double[] waitingRest;

  private final double[] keys;

  Themis(Pool pool, JobOptions options, long seed) {
    this.pool = pool;
    this.options = options;
    this.leases = new Leases(options.lease);
    this.random = new SplittableRandom(seed);
    this.wanting = new int[pool.demand.length];
    this.planned = new int[pool.demand.length];
    this.waitingRest = new double[pool.demand.length];
    this.keys = new double[pool.demand.length];
  }

  @Override
  public void arrive(int job) {
    waitingRest[job] = rest(job, 0);
    wanting[count++] = job;
  }

  @Override
  public void schedule() {
    boolean anew = leases.endAt(pool.now());
    if (count == 0 || (!anew && pool.free() == 0)) {
      return;
    }
    long wanted = keepWanting();
    int offered = pool.free();
    if (wanted <= offered) {
      topUp(0, count, offered);
      count = 0;
    } else {
      if (anew) {
        endLeases();
        offered = pool.size;
      }
      shareOut(offered);
    }
    carryOut();
  }

  private void plan(int job, int gpus) {
    planned[job] = gpus;
    replanned.add(job);
  }

  /** Takes GPUs away before it hands any out. */
  private void carryOut() {
    for (int job : replanned) {
      pool.assign(job, Math.min(planned[job], pool.held(job)));
    }
    for (int job : replanned) {
      pool.assign(job, planned[job]);
    }
    replanned.clear();
  }

  /**
   * Drops the jobs that have ended or have their demand, and returns the GPUs that the rest want.
   */
  private long keepWanting() {
    long wanted = 0;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int job = wanting[i];
      if (want(job) > 0 && !pool.hasEnded(job)) {
        wanting[kept++] = job;
        wanted += want(job);
      }
    }
    count = kept;
    return wanted;
  }

  private void endLeases() {
    for (int job : pool.running()) {
      if (want(job) == 0) {
        wanting[count++] = job;
      }
      plan(job, 0);
      waitingRest[job] = rest(job, 0);
    }
  }

  private int want(int job) {
    return pool.demand[job] - planned[job];
  }

  private void shareOut(int offered) {
    // The small term keeps (1 − 0.7) × 10 from rounding up to 4.
    int bidders = Math.max(1, (int) Math.ceil((1 - options.fairness) * count - 1e-9));
    for (int i = 0; i < count; i++) {
      int job = wanting[i];
      keys[i] =
          stay(job, planned[job])
              / options.rho.idealSeconds(
                  pool.duration[job], pool.demand[job], pool.meanPresent(job), pool.size);
    }
    TopK.toFront(wanting, keys, count, bidders);
    long bidFor = 0;
    for (int i = 0; i < bidders && bidFor <= offered; i++) {
      bidFor += want(wanting[i]);
    }
    // With enough for all bidders, none costs another anything, so each keeps its demand.
    int left = bidFor <= offered ? topUp(0, bidders, offered) : auction(bidders, offered);
    topUp(0, bidders, topUp(bidders, count, left));
  }

  /** Returns the GPUs that no bidder keeps. */
  private int auction(int bidders, int offered) {
    int[] jobs = withoutOutbid(contenders(bidders, offered), offered);
    double[][] bids = new double[jobs.length][];
    for (int i = 0; i < jobs.length; i++) {
      int job = jobs[i];
      // The value is 1/rho. A job's ideal time only scales its values, so it drops out.
      bids[i] = new double[Math.min(want(job), offered) + 1];
      Arrays.setAll(bids[i], more -> Math.log(gain(job, more)));
    }
    Auction auction = new Auction(bids, offered);
    int left = offered;
    for (int i = 0; i < jobs.length; i++) {
      // GPUs are whole, so a share is rounded up or down at random, to be right on average.
      int kept =
          auction.won(i) == 0
              ? 0
              : Math.min(
                  auction.won(i), (int) (auction.won(i) * auction.kept(i) + random.nextDouble()));
      plan(jobs[i], planned[jobs[i]] + kept);
      left -= kept;
    }
    return left;
  }

  /**
   * The bidders that can change the outcome. Of those that can use only one GPU, which are most,
   * any beyond the best {@code offered} + 1 would lose even if one other stayed away.
   */
  private int[] contenders(int bidders, int offered) {
    int singles = 0;
    for (int i = 0; i < bidders; i++) {
      if (want(wanting[i]) == 1 || offered == 1) {
        keys[singles] = gain(wanting[i], 1);
        TopK.swap(wanting, i, singles++);
      }
    }
    int best = Math.min(singles, offered + 1);
    TopK.toFront(wanting, keys, singles, best);
    return IntStream.concat(
            Arrays.stream(wanting, 0, best), Arrays.stream(wanting, singles, bidders))
        .toArray();
  }

  /** Likewise drops a job if, for every number of GPUs, {@code offered} + 1 others bid more. */
  private int[] withoutOutbid(int[] jobs, int offered) {
    BitSet kept = new BitSet();
    int[] places = IntStream.range(0, jobs.length).toArray();
    for (int gpus = 1, size = jobs.length; gpus <= offered && size > 0; gpus++) {
      int bidding = 0;
      for (int i = 0; i < size; i++) {
        if (want(jobs[places[i]]) >= gpus) {
          keys[bidding] = gain(jobs[places[i]], gpus);
          places[bidding++] = places[i];
        }
      }
      size = bidding;
      TopK.toFront(places, keys, size, offered);
      for (int i = 0; i < size; i++) {
        if (size <= offered || keys[i] >= keys[offered]) {
          kept.set(places[i]);
        }
      }
    }
    return kept.stream().map(place -> jobs[place]).toArray();
  }

  /** Meets demands in random order while GPUs last, and returns those left. */
  private int topUp(int from, int to, int gpus) {
    int left = gpus;
    for (int i = from; i < to && left > 0; i++) {
      TopK.swap(wanting, i, random.nextInt(i, to));
      int more = Math.min(left, want(wanting[i]));
      plan(wanting[i], planned[wanting[i]] + more);
      left -= more;
    }
    return left;
  }

  /** By what factor more GPUs would cut a job's rho. */
  private double gain(int job, int more) {
    return stay(job, planned[job]) / stay(job, planned[job] + more);
  }

  /** From submission to end, if the job gets these GPUs. */
  private double stay(int job, int gpus) {
    double stay = pool.now() - pool.submit[job] + (gpus == 0 ? waitingRest[job] : rest(job, gpus));
    // A job of zero length that has just arrived must not divide by zero.
    return stay > 1e-3 ? stay : 1e-3;
  }

  /** From now to the end, if the job holds these GPUs for one lease and its demand after that. */
  private double rest(int job, int gpus) {
    double work = pool.workLeft(job);
    double inLease = gpus * options.lease;
    return gpus > 0 && work <= inLease
        ? work / gpus
        : options.lease + (work - inLease) / pool.demand[job];
  }

  @Override
  public double nextCall() {
    return count == 0 ? Double.POSITIVE_INFINITY : leases.next();
  }
}
