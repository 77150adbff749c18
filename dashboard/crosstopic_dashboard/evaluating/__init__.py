"""The parts of the Compare and Experiments pages."""
