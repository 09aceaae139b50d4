"""The plain Streamlit way to show the same map, with the default configuration."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import streamlit as st
from sklearn.neighbors import KNeighborsClassifier


@st.cache_data
def training_emails():
    emails = pd.read_csv(Path(__file__).parents[3] / "data" / "spambase.csv").sample(140, random_state=0)
    logs = np.log1p(emails[["charExclamation", "capitalTotal"]].to_numpy() * [100, 1])
    return logs / logs.max(axis=0), emails["spam"].to_numpy()


st.title("Baseline")
points, labels = training_emails()
model = KNeighborsClassifier(st.slider("k", 1, 25, 5)).fit(points, labels)
across, up = np.meshgrid(np.linspace(0, 1, 200), np.linspace(0, 1, 200))
figure, axes = plt.subplots()
axes.contourf(across, up, model.predict(np.c_[across.ravel(), up.ravel()]).reshape(across.shape), alpha=0.3)
axes.scatter(*points.T, c=labels)
st.pyplot(figure)
plt.close(figure)
