"""Ask what to train, and start it."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sentiment_core.data.splits import MOST_SEED
from sentiment_core.data.table import Table
from sentiment_core.jobs import worker
from sentiment_core.jobs.run import State
from sentiment_core.jobs.train import training_run, training_runs
from sentiment_core.models import shelf
from sentiment_core.models.catalog import AUTO, CATALOG
from sentiment_core.models.library import model_entries
from sentiment_core.ui import frame, preparing, words
from sentiment_core.ui.reading import Reading
from sentiment_core.ui.settings_form import settings_form
from sentiment_core.wording import counted, duration, listed
from sentiment_core.workflows.training import Recipe, estimated_seconds


def training_form(reading: Reading, table: Table, top: DeltaGenerator) -> None:
    """The button is drawn in `top`, so that the page can put the progress right below it."""
    with st.expander("Advanced: choose models and settings"):
        recipes = _advanced(reading, table)
    with top, words.mistakes_explained():
        seed = st.session_state["seed"]
        data = preparing.dataset(reading, table, seed)
        learnt = counted(len(data.texts) - len(data.test), "comment")
        words.headline(f"Teach a model your {len(data.labels)} labels from {learnt}.")
        kept = (
            f"Another {len(data.test):,} are kept back, to test it on comments it has never seen."
        )
        words.aside(" ".join([kept, *data.notes]))
        seconds = sum(estimated_seconds(recipe, data) for recipe in recipes)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.text_input("Name for the model", placeholder=_usual_name(reading), width=320)
            label = f"Train {len(recipes)} models" if len(recipes) > 1 else "Train"
            pressed = st.button(label, type="primary", disabled=not recipes)
        words.aside(_plan(recipes, seconds))
        if pressed:
            _start(reading, table, name.strip(), recipes)


def _plan(recipes: list[Recipe], seconds: float) -> str:
    if not recipes:
        return "Tick a model under Advanced."
    named = []
    for recipe in recipes:
        titles = CATALOG[recipe.kind].options.described()
        changes = ", ".join(
            f"{titles[name].title}: {value}" for name, value in recipe.settings.items()
        )
        named.append(CATALOG[recipe.kind].title + (f" ({changes})" if changes else ""))
    plan = f"{listed(named)}: about {duration(seconds)}."
    if any(recipe.kind == AUTO for recipe in recipes):
        plan += " The first time, it may also download up to 1 GB of language models."
    return plan


def _advanced(reading: Reading, table: Table) -> list[Recipe]:
    entries, ticked = list(CATALOG.values()), []
    for start in range(0, len(entries), 2):
        for column, entry in zip(st.columns(2), entries[start : start + 2], strict=False):
            label = f"**{entry.title}**: {entry.description}"
            if column.checkbox(
                label,
                entry.kind == AUTO,
                key=f"tick {entry.kind}",
                persist_state="session",
                wrap=True,
            ):
                ticked.append(entry)
    saved = [entry.name for entry in model_entries(reading.workspace)]
    settings = []
    for tab, entry in zip(
        st.tabs([e.title for e in ticked]) if ticked else [], ticked, strict=True
    ):
        with tab:
            settings.append(settings_form(entry.kind, saved))
    st.divider()
    left, middle, right = st.columns(3, vertical_alignment="bottom")
    seed = left.number_input(
        "Seed", 0, MOST_SEED, key="seed", persist_state="session",
        help="The same seed gives the same split and the same model.",
    )  # fmt: skip
    with middle:
        preparing.group_choice(reading, table)
    right.page_link(frame.DATA, label="Cleaning and labels are under Data", icon=":material/tune:")
    return [
        Recipe(entry.kind, chosen, seed) for entry, chosen in zip(ticked, settings, strict=True)
    ]


def _usual_name(reading: Reading) -> str:
    return reading.file.name.partition(".")[0][:38]


def _start(reading: Reading, table: Table, typed: str, recipes: list[Recipe]) -> None:
    workspace = reading.workspace
    stem = shelf.check_name(typed) if typed else _usual_name(reading)
    waiting = [run for run in training_runs(workspace) if run.status().state != State.DONE]
    reserved, names = [run.settings["name"] for run in waiting], list[str]()
    for recipe in recipes:
        plain = len(recipes) == 1 and (typed or recipe.kind == AUTO)
        name = shelf.free_name(
            stem if plain else f"{stem} {recipe.kind}", workspace, reserved + names
        )
        if recipe.kind == "ensemble" and not recipe.settings.get("members") and len(names) > 1:
            recipe = Recipe(recipe.kind, {"members": ",".join(names)}, recipe.seed)
        names.append(name)
        preparation = preparing.preparation(reading)
        worker.start(training_run(workspace, name, reading.file.path, table, preparation, recipe))
    st.rerun()
