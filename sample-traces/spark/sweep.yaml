# The sweep behind MLlib/ and event-logs/ in this folder.
master: local[2]
repeats: 3
warmups: 3
timeout: 2m
cluster: two-cores
event-logs: true

platform:
  spark.default.parallelism: {baseline: 2, values: [40]}
  spark.shuffle.compress: {baseline: true, values: [false]}
  spark.eventLog.rolling.enabled: false
  spark.eventLog.compress: false

workloads:
  - method: KM
    dataset: blobs
    data: {rows: 8000, features: 10, classes: 6}
    hyper: {k: 8, initMode: random, maxIter: 5}

strategies: [platform]
