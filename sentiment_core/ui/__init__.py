"""The parts that pages are drawn from. Only this package and the pages import Streamlit."""
