rundown_test(reports rundown_reports)
