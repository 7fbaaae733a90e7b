find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# rundown_test(NAME lib...): the sources of this folder as the GoogleTest program test_NAME.
function(rundown_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
  # Optimising test code would double the build and buy nothing.
  target_compile_options(test_${name} PRIVATE -O0)
  add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  # A fixed seed, so that a failed property fails again.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=20260101")
endfunction()

rundown_add_folders()
