# The sweep that recorded this folder. The data sets are generated; the timings are measured.
cluster: two-cores
master: {baseline: "local[1]", values: ["local[2]"]}
repeats: 3
warmups: 3
timeout: 2m
seed: 1

platform:
  spark.driver.memory: 2g
  spark.driver.extraJavaOptions: -Xms2g -XX:+UseParallelGC
  spark.default.parallelism: {baseline: 4, values: [2, 12]}
  spark.shuffle.compress: {baseline: true, values: [false]}

workloads:
  - method: KM
    dataset: blobs
    data: {rows: 60000, features: 20, classes: 8}
    hyper:
      k: {baseline: 12, values: [4, 8]}
      maxIter: {baseline: 20, values: [5]}
      tol: {baseline: 1e-4, values: [1e-6]}

  - method: DT
    dataset: classes
    data: {rows: 80000, features: 20, classes: 4}
    hyper:
      maxDepth: {baseline: 10, values: [4, 7]}
      maxBins: {baseline: 32, values: [8]}
      impurity: {baseline: gini, values: [entropy]}

  - method: GBT
    dataset: curve
    data: {rows: 20000, features: 10}
    hyper:
      maxIter: {baseline: 6, values: [3]}
      maxDepth: {baseline: 4, values: [2]}
      stepSize: {baseline: 0.1, values: [0.5]}

strategies:
  hyper: {design: one-factor}
  platform: {design: one-factor}
  joint:
    design: grid
    only: [master, k, maxIter, maxDepth, maxBins]
