# The runs that tunelens suggested, beside the baseline. Record them with collect.
master: "local[2]"
cluster: two-cores
seed: 7
warmups: 0
timeout: 2m
event-logs: false
repeats: 1
platform:
  spark.sql.shuffle.partitions: 2
workloads:
  - method: BGS
    dataset: locality
    data: {rows: 40, diagonal: 1, coupling: 100}
    hyper:
      maxIter: {baseline: 3, values: [4, 5]}
      sampling: fixed
      accelerated: {baseline: false, values: [true]}
strategies:
  hyper:
    design: listed
    configurations:
      - {maxIter: 4, accelerated: true}
      - {maxIter: 5, accelerated: false}
