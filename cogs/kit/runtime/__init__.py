"""Serving an interaction: loading, acting, replying, and what follows a reply."""
