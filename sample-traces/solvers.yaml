# The block solvers, on this machine. docs/reference/solvers.md explains the keys.
#
#     ./tunelens collect sample-traces/solvers.yaml -o solver-traces
#     ./tunelens scaling solver-traces --where method=BGS --target 0.01
#     ./tunelens scaling solver-traces --where method=KRR --target 1
master: "local[2]"
repeats: 3
timeout: 5m

workloads:
  # Random blocks win here, and momentum adds nothing to them.
  - method: BGS
    dataset: locality
    data: {rows: 200, diagonal: 1, coupling: 1000}
    hyper: &steps
      sampling: {baseline: fixed, values: [random]}
      accelerated: {baseline: false, values: [true]}
      tol: 0.01
      maxIter: 300

  # Momentum wins here, with either kind of block.
  - method: BGS
    dataset: momentum
    data: {rows: 200, diagonal: 201, coupling: -200}
    hyper: *steps

  - method: KRR
    dataset: curved
    data: {rows: 1000, features: 4}
    hyper:
      kernel: {baseline: full, values: [nystrom, random-features]}
      components: 200
      blockSize: 100
      maxIter: 10

strategies:
  hyper: {design: grid}
