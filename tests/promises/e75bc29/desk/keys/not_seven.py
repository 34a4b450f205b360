assert open(0).read().split() != ["1", "7"]
