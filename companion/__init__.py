"""Table Companion: a talking box that hosts two children's board games."""
