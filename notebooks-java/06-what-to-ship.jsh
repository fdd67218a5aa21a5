// From a random search to the settings to ship. The runs are made up here, so the truth is known:
// the rate is best near 0.001, momentum counts only for sgd, dropout is idle, and 1g is too little.
var random = new java.util.Random(1);
var csv = new StringBuilder("optimizer,learning_rate,momentum,dropout,spark.executor.cores,spark.executor.memory,accuracy,train_time\n");
for (int i = 0; i < 200; i++) {
  boolean sgd = random.nextBoolean();
  double exponent = -5 + 4 * random.nextDouble(), momentum = random.nextDouble();
  int cores = 1 << random.nextInt(4), memory = 1 << random.nextInt(4);
  double accuracy = 0.93 - 0.03 * Math.pow(exponent + 3, 2) - (sgd ? 0.1 * (1 - momentum) : 0) + 0.005 * random.nextGaussian();
  double time = (60 + 400.0 / cores) * Math.exp(0.05 * random.nextGaussian());
  csv.append(String.join(",", sgd ? "sgd" : "adam", "" + Math.pow(10, exponent), sgd ? "" + momentum : "",
      "" + random.nextDouble(), "" + cores, memory + "g", memory == 1 ? "," : accuracy + "," + time) + "\n");
}
var file = java.nio.file.Files.writeString(java.nio.file.Files.createTempFile("trials", ".csv"), csv);
var search = Study.read(file);
java.nio.file.Files.delete(file);

// No two runs share a configuration, so a model of the runs ranks the parameters.
var impact = search.impact("accuracy");
impact
plot(impact);

// Runs with no result are not just dropped.
impact.only("failures")

// The fastest configuration that is accurate enough, and then the cheapest.
search.require("accuracy>=0.92").recommend("train_time")
var cheapest = search.prices(0.05, 0).require("accuracy>=0.92").recommend("cost");
cheapest
System.out.print(cheapest.emit("spark-defaults"));

// Is one set of runs better than another? With a tolerance, the first takeaway is a gate's.
search.where("spark.executor.cores", 8).compare(search.where("spark.executor.cores", 4), 0.05, "train_time")
