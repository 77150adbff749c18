"""The HTTP interface: Carrot2's protocol, and our own."""
