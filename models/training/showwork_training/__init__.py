"""Trains showwork's logic engine and exports it as a bundle."""

import os

# ONNX Runtime and the model hub's client both report usage unless told not to.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
