package dev.tunelens.internal.load.events;

import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.model.runs.ColumnName;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a stage's stack trace for the MLlib algorithm behind it. */
final class CallStack {
  private static final String SPARK = "org.apache.spark.";
  private static final Pattern MLLIB =
      Pattern.compile("org\\.apache\\.spark\\.ml(?:lib)?\\.((?:[a-z]+\\.)*)([A-Z]\\w*)");

  /** Classes that drive or serve any algorithm, and so name none. */
  private static final Pattern GENERIC =
      Pattern.compile(
          "(util|tuning|api\\.python|r|optim|optim\\.loss|optimization|linalg|tree\\.impl|impl|stat|rdd)\\.\\w+|Predictor|Estimator|Pipeline\\w*"
              + "|(\\w+\\.)*(Classifier|ProbabilisticClassifier|Regressor|GeneralizedLinearAlgorithm)");

  /** Files of Spark's that make RDDs and are off the stack by the time a job runs. */
  private static final Set<String> RDD_SOURCE_FILES =
      ColumnName.vocabulary(
          """
          Predictor.scala Classifier.scala Instance.scala DatasetUtils.scala
          MLUtils.scala BaggedPoint.scala TreePoint.scala GraphImpl.scala
          VertexRDD.scala VertexRDDImpl.scala EdgeRDD.scala EdgeRDDImpl.scala
          ReplicatedVertexView.scala
          """);

  private static final Memo<String, SparkFrame> FRAMES = new Memo<>(SparkFrame::of);

  /** A line of a stack. Its class is empty unless it is MLlib's. */
  private record SparkFrame(String file, String mllibClass, boolean namesAlgorithm) {
    static SparkFrame of(String line) {
      int open = line.lastIndexOf('(');
      String file = line.substring(open + 1, Math.max(open + 1, line.lastIndexOf(':')));
      Matcher mllib = MLLIB.matcher(line);
      return mllib.lookingAt()
          ? new SparkFrame(
              file, mllib.group(2), !GENERIC.matcher(mllib.group(1) + mllib.group(2)).matches())
          : new SparkFrame(file, "", false);
    }
  }

  private final Set<String> sparkFiles = new HashSet<>(RDD_SOURCE_FILES);
  private String lastStack = "";
  private String algorithm = "";

  /** The outermost algorithm on the stack; empty if MLlib is not on it. */
  String algorithm(String stack) {
    if (stack.equals(lastStack)) {
      return algorithm;
    }
    lastStack = stack;
    String named = "";
    String generic = "";
    for (Iterator<String> lines = stack.lines().iterator(); lines.hasNext(); ) {
      String line = lines.next();
      if (line.startsWith(SPARK) && !line.startsWith(SPARK + "examples.")) {
        SparkFrame frame = FRAMES.of(line);
        sparkFiles.add(frame.file());
        named = frame.namesAlgorithm() ? frame.mllibClass() : named;
        generic = generic.isEmpty() ? frame.mllibClass() : generic;
      }
    }
    // Spark keeps 20 frames, which an optimiser can fill. Its caller ran the stage before.
    algorithm =
        !named.isEmpty() || generic.isEmpty() ? named : algorithm.isEmpty() ? generic : algorithm;
    return algorithm;
  }

  /** Whether a call site such as "map at KMeans.scala:12" is in Spark's own code. */
  boolean isLibrary(String site) {
    int from = site.lastIndexOf(" at ") + 4;
    int to = site.lastIndexOf(':');
    return from >= 4 && to > from && sparkFiles.contains(site.substring(from, to));
  }
}
