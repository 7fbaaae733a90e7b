rundown_test(model rundown_model rapidcheck)
