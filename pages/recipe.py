from core.course.lessons import Facts
from core.datasets.spambase import emails
from core.steps import recipe
from core.steps.recipe import CHOICES, FIRST_RECIPE, PLAIN_EMAIL, RecipeChoices
from pages.ui.figure import Scene, figure, view_tabs
from pages.ui.runtime.settings import free_text, one_of
from pages.ui.shell.lesson import lesson
from pages.ui.steps.recipe import SAMPLE, email_table, pasted_email, pipeline

VIEWS = {"recipe": "The recipe", "table": "The table", "email": "Your email"}


def play(scene: Scene) -> Facts:
    view = one_of("view", VIEWS, "recipe")
    choices = {name: one_of(name, CHOICES[name], first) for name, first in FIRST_RECIPE._asdict().items()}
    chosen = RecipeChoices(*(choice.value for choice in choices.values()))
    order = one_of("order", (None, *emails().features), None)
    email = free_text("pasted_email", SAMPLE if scene.everything else PLAIN_EMAIL, in_url=False)
    if view.value == "table":
        parts = email_table(order, scene)
    elif view.value == "email":
        parts = pasted_email(email, scene)
    else:
        parts = pipeline(choices, chosen, scene)
    figure(view_tabs(scene, view, VIEWS), *parts, key="recipe")
    return recipe.facts(chosen, email.value if view.value == "email" else "", order.value)


lesson("recipe", play)
