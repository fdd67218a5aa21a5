# The runs that tunelens suggested, beside the baseline. Record them with collect.
master: {baseline: "local[1]", values: ["local[2]"]}
cluster: default
repeats: 1
platform:
  spark.default.parallelism: 4
  spark.shuffle.compress: true
workloads:
  - method: model
    dataset: data
    application: "file:///path/to/train.py"  # The runs do not record this: fill it in.
strategies:
  joint:
    design: listed
    configurations:
      - {spark.master: "local[2]"}
