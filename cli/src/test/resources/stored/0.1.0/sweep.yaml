master: local[2]
cluster: two-cores
repeats: 2
warmups: 1
timeout: 2m
seed: 7
event-logs: false

platform:
  spark.sql.shuffle.partitions: 2
  spark.default.parallelism: {baseline: 2, values: [3]}

workloads:
  - method: BLR
    dataset: blobs
    data: {rows: 2000, features: 5, classes: 2}
    hyper:
      regParam: 0.01
      maxIter: {baseline: 4, values: [2, 3]}

strategies:
  platform: {design: one-factor}
  joint: {design: random, budget: 2, only: [spark.default.parallelism, maxIter]}
