import numpy as np
import pandas as pd

emails = pd.read_csv("data/spambase.csv")
emails = emails.sample(frac=1, random_state=0)
features = ["charExclamation", "capitalTotal"]

# Stretch each feature, then fit it to 0..1.
logs = np.log1p(emails[features] * [100, 1])
low, span = logs.min(), logs.max() - logs.min()
emails[features] = (logs - low) / span

test = emails[:70]
train = emails[70:].drop_duplicates(features)[:140]
