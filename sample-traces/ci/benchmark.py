"""Trains a model with five seeds, and prints a CSV row for each: benchmark.py TREES > FILE.csv"""

import sys
import time

from sklearn.datasets import load_digits
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split

x_train, x_test, y_train, y_test = train_test_split(
    *load_digits(return_X_y=True), test_size=0.3, random_state=0
)
print("seed,train_time,accuracy")
for seed in range(5):
    model = RandomForestClassifier(n_estimators=int(sys.argv[1]), random_state=seed)
    start = time.process_time()
    model.fit(x_train, y_train)
    seconds = time.process_time() - start
    print(f"{seed},{seconds:.4f},{model.score(x_test, y_test):.4f}")
