# An example for a standalone cluster of 4 workers with 4 cores each, which varies the 13 platform
# parameters of Djebrouni et al. (Middleware 2023). Change the master and the data, then:
#
#     ./tunelens collect sample-traces/cluster.yaml --dry-run
#     SPARK_HOME=/opt/spark ./tunelens collect sample-traces/cluster.yaml -o cluster-traces
cluster: four-nodes
master: spark://master.example:7077
repeats: 3
timeout: 30m

platform:
  # A standalone cluster starts cores.max / executor.cores executors.
  # On YARN and Kubernetes, vary spark.executor.instances instead.
  spark.cores.max: {baseline: 16, values: [4, 8]}
  spark.executor.cores: {baseline: 4, values: [1, 2]}
  spark.executor.memory: {baseline: 5g, values: [1g, 10g]}
  spark.io.compression.codec: {baseline: snappy, values: [lz4, zstd]}
  spark.locality.wait: {baseline: 3s, values: [0s, 10s]}
  spark.rdd.compress: {baseline: false, values: [true]}
  spark.reducer.maxSizeInFlight: {baseline: 48m, values: [12m, 128m]}
  spark.serializer:
    baseline: org.apache.spark.serializer.JavaSerializer
    values: [org.apache.spark.serializer.KryoSerializer]
  spark.shuffle.compress: {baseline: true, values: [false]}
  spark.shuffle.file.buffer: {baseline: 32k, values: [8k, 128k]}
  spark.shuffle.io.preferDirectBufs: {baseline: true, values: [false]}
  spark.shuffle.spill.compress: {baseline: true, values: [false]}
  # In place of the paper's spark.storage.memoryFraction, which Spark 3 removed.
  spark.memory.storageFraction: {baseline: 0.5, values: [0.2, 0.8]}

workloads:
  - method: KM
    dataset: events
    data: &events {path: "hdfs:///data/events.parquet", label: outcome}
    hyper:
      k: 10
      maxIter: {baseline: 20, values: [10, 50]}
      tol: {baseline: 1e-4, values: [1e-2, 1e-6]}

  - method: GBT
    dataset: events
    data: *events
    hyper:
      maxIter: {baseline: 10, values: [5, 20]}
      maxDepth: {baseline: 10, values: [5, 15]}

strategies:
  hyper: {design: one-factor}
  platform: {design: one-factor}
  joint: {design: random, budget: 40}
