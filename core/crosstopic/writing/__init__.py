"""Writing files safely, for every kind of export."""
