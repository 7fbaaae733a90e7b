rundown_layer(model)
