"""Everything that leaves this machine: HTTP, proxies, keys and Dask workers."""
