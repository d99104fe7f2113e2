"""The rules as people use them: one attack with no game around it, sheets and maps."""
