rundown_layer(logs PUBLIC rundown_model PRIVATE re2::re2 LibArchive::LibArchive Threads::Threads)

# The first rule that matches a line wins, so the order goes from the particular to the general.
rundown_embed(rundown_logs log_rules
  rules/runners.rules rules/noise.rules rules/tests.rules rules/machines.rules rules/builds.rules rules/general.rules)
