rundown_test(sync rundown_sync)
