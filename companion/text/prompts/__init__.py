"""What to do now: one sentence to read from a metre away, a line under it, and the next steps."""

from companion.text.prompts.choosing import draw_action, prompt_for
from companion.text.prompts.prompt import Action, Prompt

__all__ = ["Action", "Prompt", "draw_action", "prompt_for"]
