rundown_layer(github PUBLIC rundown_json rundown_text)
