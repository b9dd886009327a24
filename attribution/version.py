"""The version. It stands here, not in package metadata, because a hosted app runs without being installed."""

VERSION = "0.2.0"
