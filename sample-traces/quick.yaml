# A first sweep: k-means on generated rows, on this machine. docs/reference/collect.md explains the keys.
#
#     ./tunelens collect sample-traces/quick.yaml -o my-traces
#     ./tunelens impact my-traces
master: {baseline: "local[1]", values: ["local[2]"]}
repeats: 3
warmups: 2
timeout: 2m

platform:
  spark.default.parallelism: 4

workloads:
  - method: KM
    dataset: blobs
    data: {rows: 40000, features: 20, classes: 6}
    hyper:
      k: 8
      initMode: random
      maxIter: {baseline: 15, values: [3]}

strategies: [hyper, platform, joint]
