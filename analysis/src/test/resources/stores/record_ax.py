"""Writes ax.json with Ax 0.5: three complete trials, a failed one and one that was stopped."""

from ax.service.ax_client import AxClient, ObjectiveProperties

client = AxClient(random_seed=1, verbose_logging=False)
client.create_experiment(
    name="bowl",
    parameters=[
        {"name": "lr", "type": "range", "bounds": [1e-4, 1.0], "log_scale": True},
        {"name": "depth", "type": "range", "bounds": [1, 8]},
        {"name": "kind", "type": "choice", "values": ["a", "b"], "is_ordered": False},
    ],
    objectives={"waste": ObjectiveProperties(minimize=True)},
    outcome_constraints=["size <= 4"],
    support_intermediate_data=True,
)
for number in range(5):
    chosen, index = client.get_next_trial()
    if number == 2:
        client.log_trial_failure(index)
    elif number == 3:
        reports = [
            ({"step": step}, {"waste": 4.0 - step, "size": 1.0}) for step in (1, 2)
        ]
        client.update_running_trial_with_intermediate_data(index, reports)
        client.stop_trial_early(index)
    else:
        result = {
            "waste": chosen["lr"] + 1 / chosen["depth"],
            "size": float(chosen["depth"]),
        }
        client.complete_trial(index, raw_data=[({"step": 3}, result)])
client.save_to_json_file("ax.json")
