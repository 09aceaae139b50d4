"""The playground: points with two features, a model's trial on them, and the script that repeats it."""
