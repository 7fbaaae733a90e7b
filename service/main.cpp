#include "service/cli/commands.hpp"
#include "service/cli/parse.hpp"

int main(int argc, char** argv) {
  using namespace rundown::cli;
  return static_cast<int>(run_command_line(all_commands(), {argv, argv + argc}, system_console()));
}
