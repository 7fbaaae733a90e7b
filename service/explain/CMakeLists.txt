rundown_layer(explain rundown_model)
