rundown_test(logs rundown_logs rapidcheck LibArchive::LibArchive)
