"""The parents' page. It runs in a process of its own, which the box never imports."""
