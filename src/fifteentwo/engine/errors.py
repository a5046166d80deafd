"""Exceptions raised by the engine."""


class EngineUnavailableError(RuntimeError):
    """Hard could not be compiled or loaded. The message is one line that gives the operator the cause."""
