title: Largest
timeLimitMs: 1500
memoryLimitMb: 128
