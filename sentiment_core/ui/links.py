"""A link can carry a page, a model and a typed text."""

from urllib.parse import urlencode, urlsplit

import streamlit as st

from sentiment_core.models.library import named_models
from sentiment_core.models.starters import STARTERS
from sentiment_core.sharing.invitation import CODE_PARAMETER, Invitation
from sentiment_core.ui import words
from sentiment_core.ui.models import use_model
from sentiment_core.wording import quoted
from sentiment_core.workspace import PUBLISHED, Workspace

TYPED_TEXT, EXPLAINED_TEXT = "typed sentence", "explained text"
_LONGEST_LINK = 2_000  # beyond it, browsers and proxies begin to refuse


def follow_link(workspace: Workspace) -> None:
    asked = st.query_params
    asked.pop(CODE_PARAMETER, None)
    if text := asked.pop("text", ""):
        st.session_state[TYPED_TEXT] = st.session_state[EXPLAINED_TEXT] = text
    if model := asked.pop("model", ""):
        # By name only: a link from someone else must not name a hub model or a folder.
        known = {name.casefold(): name for name in named_models(workspace)}
        if model.casefold() in known:
            use_model(workspace, known[model.casefold()], remember=workspace.is_visitor)
        else:
            words.notice(f"The link asks for the model {quoted(model)}, which you do not have.")


@st.fragment
def offer_link(workspace: Workspace, page: str, model: str, text: str) -> None:
    # Filled only when open: a code block makes the browser load 1.5 MB of script.
    if (box := st.popover("Link to this", icon=":material/link:", on_change="rerun")).open:
        with box:
            _show_link(page, model, text)
            if not _is_public(workspace, model):
                words.aside(f"Only you have {quoted(model)}, so others will see another model.")


def _is_public(workspace: Workspace, model: str) -> bool:
    folder = named_models(workspace).get(model)
    return model in STARTERS or bool(folder and (folder / PUBLISHED).exists())


def _show_link(page: str, model: str, text: str) -> None:
    invitation, here = Invitation.current, urlsplit(st.context.url or "")
    is_local = here.hostname in {"127.0.0.1", "localhost"}
    site = invitation.addresses[0] if invitation and is_local else f"{here.scheme}://{here.netloc}"
    query = {"model": model, "text": text} | (
        {CODE_PARAMETER: invitation.code} if invitation else {}
    )
    link = f"{site}/{page}?{urlencode(query)}"
    if len(link) > _LONGEST_LINK:
        words.aside("This text is too long for a link.")
    else:
        joining = ", and holds the join code" if invitation else ""
        words.aside(f"It opens this text with this model{joining}.")
        st.code(link, language=None, wrap_lines=True)


def invite(workspace: Workspace) -> None:
    """For the host to put on the projector."""
    if workspace.is_visitor or not (invitation := Invitation.current):
        return
    others = f"<p>Or try {', '.join(invitation.addresses[1:])}</p>" * bool(invitation.addresses[1:])
    st.html(
        f'<div class="lens-invitation"><img src="{invitation.picture}" alt="QR code to join">'
        f"<div><p>To join, scan this, or go to</p><b>{invitation.addresses[0]}</b>"
        f"<p>and type the code</p><b>{invitation.code}</b>{others}</div></div>"
    )
