"""The laptop's side of the smart podium. docs/architecture.md names what is public; these modules are not."""

__version__ = "2.0.0"
