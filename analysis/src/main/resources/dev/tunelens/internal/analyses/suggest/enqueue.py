"""Enqueues the trials that tunelens suggested, for study.optimize to run first.

    python THIS_FILE [STORAGE [STUDY_NAME]]

STORAGE is a URL such as sqlite:///optuna.db. You can also import enqueue, or run
this text where a variable named study exists.
"""

import sys

TRIALS = []
STORAGE = None
STUDY_NAME = None


def enqueue(study):
    # Exports do not tell the choice "64" from 64, so use the study's own.
    choices = {
        (name, str(choice).lower()): choice
        for trial in getattr(study, "trials", [])
        for name, distribution in trial.distributions.items()
        for choice in getattr(distribution, "choices", ())
    }
    for params in TRIALS:
        for name, value in params.items():
            if not isinstance(value, str):
                params[name] = choices.get((name, str(value).lower()), value)
        study.enqueue_trial(params)


if "study" in globals():
    enqueue(globals()["study"])
elif __name__ == "__main__":
    storage = sys.argv[1] if len(sys.argv) > 1 else STORAGE
    if storage is None:
        sys.exit(__doc__)
    import optuna

    name = sys.argv[2] if len(sys.argv) > 2 else STUDY_NAME
    enqueue(optuna.load_study(study_name=name, storage=storage))
    print(f"Enqueued {len(TRIALS)} trials. The next study.optimize runs them first.")
