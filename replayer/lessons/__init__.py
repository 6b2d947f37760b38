"""Lessons: a replayed game as a page that can be stepped through, questioned and printed."""

from .page import script, stylesheet
from .rendering import page, render, viewer

__all__ = ["page", "render", "script", "stylesheet", "viewer"]
