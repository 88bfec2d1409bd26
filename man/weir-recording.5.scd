weir-recording(5)

# NAME

weir-recording - the format of the files that weir record writes

# DESCRIPTION

; include recording-format.md

# SEE ALSO

*weir*(1), *libweir*(3)
