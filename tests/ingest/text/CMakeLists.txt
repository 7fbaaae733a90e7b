rundown_test(text rundown_text)
