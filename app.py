"""The app's entry point: `streamlit run app.py`."""

from attribution.ui import navigation

navigation.run()
