"""`uoplugin demo --town`: a day in the example town."""
