"""Diagrams: a position of a game as a still picture in SVG."""

from .drawing import Diagrams, diagram

__all__ = ["Diagrams", "diagram"]
