"""The owner's page and alerts: a process of its own, which knows the cabinet only through a local socket."""
