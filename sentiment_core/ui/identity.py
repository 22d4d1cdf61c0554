"""Tell the owner from a visitor, by a cookie that outlasts a reload."""

import json
import re
import secrets
import sys
from functools import cache

import streamlit as st

from sentiment_core.sharing import visitors
from sentiment_core.sharing.owner import (
    LINK_PARAMETER,
    cookie_name,
    matches,
    owner_link,
    owner_token,
)
from sentiment_core.workspace import Workspace

_WORKSPACE, _COOKIE = "workspace", "cookie to keep"
_YEAR = 365 * 24 * 3600


def current_workspace() -> Workspace:
    if _WORKSPACE not in st.session_state:
        st.session_state[_WORKSPACE] = _identified(Workspace.default())
    st.query_params.pop(LINK_PARAMETER, None)  # so that the address is safe to show and to pass on
    workspace: Workspace = st.session_state[_WORKSPACE]
    if workspace.is_visitor:
        visitors.note_visit(workspace)
    return workspace


def _identified(host: Workspace) -> Workspace:
    token, cookies = owner_token(host), st.context.cookies
    own, visiting = (cookie_name(host, kind) for kind in ("owner", "visitor"))
    if matches(st.query_params.get(LINK_PARAMETER), token) or matches(cookies.get(own), token):
        st.session_state[_COOKIE] = f"{own}={token}"
        visitors.forget_old(host)
        return host
    _tell_the_owner(host)
    given = str(cookies.get(visiting, ""))
    secret = given if re.fullmatch(r"[0-9a-f]{48}", given) else secrets.token_hex(24)
    st.session_state[_COOKIE] = f"{visiting}={secret}"
    return visitors.admit(host, secret)


@cache
def _tell_the_owner(host: Workspace) -> None:
    """`streamlit run` prints only the visitors' address."""
    if st.get_option("logger.hideWelcomeMessage"):
        return
    link = owner_link(f"http://127.0.0.1:{st.get_option('server.port')}", host)
    print(f"Your own saved work opens at {link}", file=sys.stderr, flush=True)


def cookie_script() -> str:
    """Streamlit can read a cookie but not set one, so the page does."""
    if not (cookie := st.session_state.get(_COOKIE)):
        return ""
    text = json.dumps(f"{cookie}; Path=/; Max-Age={_YEAR}; SameSite=Lax")
    return f'document.cookie = {text} + (location.protocol === "https:" ? "; Secure" : "")'
