"""`streamlit run app.py` shows the same page as `scorer app`."""

from scorer.ui.page import show

show()
