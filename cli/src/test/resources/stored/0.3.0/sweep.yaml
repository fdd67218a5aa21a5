master: local[2]
cluster: two-cores
repeats: 1
warmups: 0
timeout: 2m
seed: 7

platform:
  spark.sql.shuffle.partitions: 2

workloads:
  - method: BGS
    dataset: locality
    data: {rows: 40, diagonal: 1, coupling: 100}
    hyper:
      sampling: {baseline: fixed, values: [random]}
      accelerated: {baseline: false, values: [true]}
      maxIter: {baseline: 3, values: [4, 5]}

  - method: KRR
    dataset: curved
    data: {rows: 100, features: 2}
    hyper:
      kernel: {baseline: full, values: [nystrom, random-features]}
      components: 20
      blockSize: 20
      maxIter: 2

strategies:
  hyper: {design: adaptive, budget: 2, minimize: train_time}
