"""`streamlit run app.py` shows the same page as `scorer app`."""

from scorer.ui import page, preload

preload.start()
page.show()
