"""Texts: what the app does, and the place to load, check and correct texts."""

import streamlit as st

from attribution.ui.navigation import ensure_routed

ensure_routed()
st.title("Texts")
