rundown_test(explain rundown_reports)
