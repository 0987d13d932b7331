"""The framework's limit: our settings and middleware, with views that do nothing of ours."""
