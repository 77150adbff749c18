"""Switches off the telemetry of dependencies. docs/privacy.md lists what was checked."""

import os
import sys
import warnings

# Libraries read these when they are imported, so importing Crosstopic sets them. Subprocesses inherit them.
_SWITCHES = {
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_XET_TELEMETRY_ENABLED": "0",
    "DISABLE_SAFETENSORS_CONVERSION": "1",  # transformers would ask an online service to convert older models
}


def switch_off_telemetry() -> None:
    too_late = "onnxruntime" in sys.modules and os.environ.get("ORT_DISABLE_TELEMETRY") != "1"
    os.environ.update(_SWITCHES)
    if hub := sys.modules.get("huggingface_hub.constants"):
        # It has read the environment already, and has no function for this.
        vars(hub)["HF_HUB_DISABLE_TELEMETRY"] = True
    if too_late:
        sys.modules["onnxruntime"].disable_telemetry_events()
        warnings.warn(
            "onnxruntime was imported before crosstopic, and may have reported its start to Microsoft. Further "
            "events are now off. To prevent it, import crosstopic first, or set ORT_DISABLE_TELEMETRY=1.",
            stacklevel=3,
        )
