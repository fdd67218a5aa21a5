"""Prints, as JSON, the importances that Optuna gives to a file that searches.py wrote.

The second argument names the evaluator: fanova, or ped-anova, which is the fast one.
"""

import csv
import json
import math
import sys

import optuna

optuna.logging.set_verbosity(optuna.logging.WARNING)
study = optuna.create_study()
trials = []
domain = optuna.distributions.FloatDistribution(-math.pi, math.pi)
with open(sys.argv[1], newline="", encoding="utf-8") as stream:
    for row in csv.DictReader(stream):
        params = {
            k.removeprefix("params_"): float(v)
            for k, v in row.items()
            if k.startswith("params_")
        }
        distributions = dict.fromkeys(params, domain)
        trials.append(
            optuna.trial.create_trial(
                params=params, distributions=distributions, value=float(row["value"])
            )
        )
study.add_trials(trials)
evaluator = (
    optuna.importance.FanovaImportanceEvaluator(seed=0)
    if sys.argv[2] == "fanova"
    else optuna.importance.PedAnovaImportanceEvaluator()
)
print(json.dumps(optuna.importance.get_param_importances(study, evaluator=evaluator)))
