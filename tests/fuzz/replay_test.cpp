#include <filesystem>
#include <fstream>
#include <sstream>

#include <gtest/gtest.h>

#include "tests/fuzz/targets/targets.hpp"

namespace rundown::fuzz {
namespace {

TEST(FuzzTargets, KeepTheirPromisesOnEverySeedAndPastFinding) {
  for (const auto& [name, target] : targets()) {
    for (const auto& file : std::filesystem::directory_iterator(std::filesystem::path("inputs") / name)) {
      std::ostringstream input;
      input << std::ifstream(file.path(), std::ios::binary).rdbuf();
      EXPECT_NO_THROW(target(input.view())) << file.path();
    }
  }
}

}  // namespace
}  // namespace rundown::fuzz
