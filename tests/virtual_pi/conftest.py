# These need a built machine, so they run only when `make virtual-pi` names their folder.
collect_ignore = ["scenarios"]
