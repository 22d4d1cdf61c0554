// Streamlit's "Skip to main content" stops before our navigation, which is part of its main area.
document.onclick = event => {
  if (!event.target.closest('[data-testid="stSkipToContent"]')) return
  const title = document.querySelector("h1")
  title.tabIndex = -1
  title.focus()
}
