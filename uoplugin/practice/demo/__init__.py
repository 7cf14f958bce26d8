"""`uoplugin demo`: one fight, played at a model's pace and then by instincts."""
