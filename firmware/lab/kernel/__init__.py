"""The compiled simulator. It knows no rules: it walks tables that were filled in by asking the engine."""
