rundown_layer(gitea PUBLIC rundown_github)
