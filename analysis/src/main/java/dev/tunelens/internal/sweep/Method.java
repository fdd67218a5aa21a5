package dev.tunelens.internal.sweep;

import java.util.Map;
import java.util.TreeMap;

/**
 * The paper's nine MLlib methods and the hyper-parameters that each takes. They are listed here so
 * that a sweep file can be checked without Spark; a test holds the list to MLlib's own.
 */
public enum Method {
  KM("clustering", "k maxIter tol initMode initSteps distanceMeasure seed"),
  BKM("clustering", "k maxIter minDivisibleClusterSize distanceMeasure seed"),
  GMM("clustering", "k maxIter tol aggregationDepth seed"),
  DT("classification", Method.TREE + " impurity"),
  MLP("classification", "hiddenLayers maxIter tol stepSize blockSize solver seed"),
  BLR("classification", Method.LINEAR + " threshold"),
  LR("regression", Method.LINEAR + " solver"),
  RFR("regression", Method.TREE + " numTrees subsamplingRate featureSubsetStrategy bootstrap"),
  GBT(
      "regression",
      Method.TREE + " maxIter stepSize subsamplingRate featureSubsetStrategy lossType");

  private static final String TREE =
      "maxDepth maxBins minInstancesPerNode minInfoGain maxMemoryInMB cacheNodeIds seed";
  private static final String LINEAR =
      "maxIter tol regParam elasticNetParam fitIntercept standardization aggregationDepth"
          + " maxBlockSizeInMB";

  private final String family;
  private final String names;

  Method(String family, String names) {
    this.family = family;
    this.names = names;
  }

  public String family() {
    return family;
  }

  /** The hyper-parameters by name, with the values that each accepts. */
  public Map<String, Domain> parameters() {
    Map<String, Domain> parameters = new TreeMap<>();
    for (String name : names.split(" ", -1)) {
      parameters.put(name, domain(name));
    }
    return parameters;
  }

  private Domain domain(String name) {
    return switch (name) {
      case "k", "maxBins", "aggregationDepth" -> Domain.whole(2, Integer.MAX_VALUE);
      case "initSteps", "minInstancesPerNode", "numTrees", "blockSize" ->
          Domain.whole(1, Integer.MAX_VALUE);
      case "maxIter", "maxMemoryInMB" -> Domain.whole(0, Integer.MAX_VALUE);
      case "maxDepth" -> Domain.whole(0, 30);
      case "seed" -> Domain.whole(Long.MIN_VALUE, Long.MAX_VALUE);
      case "tol", "minInfoGain", "regParam", "maxBlockSizeInMB" ->
          Domain.number("a number, 0 or more", x -> x >= 0);
      case "elasticNetParam", "threshold" ->
          Domain.number("a number from 0 to 1", x -> x >= 0 && x <= 1);
      case "minDivisibleClusterSize" -> Domain.POSITIVE;
      case "subsamplingRate" -> Domain.SHARE;
      case "stepSize" -> this == GBT ? Domain.SHARE : Domain.POSITIVE;
      case "cacheNodeIds", "fitIntercept", "standardization", "bootstrap" -> Domain.FLAG;
      case "initMode" -> Domain.oneOf("k-means||", "random");
      case "distanceMeasure" -> Domain.oneOf("euclidean", "cosine");
      case "impurity" -> Domain.oneOf("gini", "entropy");
      case "lossType" -> Domain.oneOf("squared", "absolute");
      case "solver" ->
          this == MLP ? Domain.oneOf("l-bfgs", "gd") : Domain.oneOf("auto", "normal", "l-bfgs");
      case "featureSubsetStrategy" ->
          Domain.matching(
              "auto, all, onethird, sqrt, log2, a count or a fraction",
              "auto|all|onethird|sqrt|log2|[1-9]\\d{0,8}|0?\\.\\d*[1-9]\\d*|1\\.0");
      case "hiddenLayers" ->
          Domain.matching("layer sizes such as 16 or 32x16", "[1-9]\\d{0,5}(x[1-9]\\d{0,5})*");
      default -> throw new IllegalStateException("no domain for " + name);
    };
  }
}
