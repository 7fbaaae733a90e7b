rundown_test(intake rundown_reports rapidcheck)
