"""The course's data, models and arithmetic. Nothing here knows about Streamlit or Altair."""
