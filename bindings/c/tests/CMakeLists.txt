# Tests an installed giljabi. `.ci/c` runs this.
cmake_minimum_required(VERSION 3.21)
project(giljabi_tests LANGUAGES C CXX)
find_package(giljabi 0.1 REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
# So that the warnings cover the library's headers too.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Werror)

add_executable(contract contract.c)
target_link_libraries(contract giljabi::static Threads::Threads)

add_executable(cases cases.cpp)
target_link_libraries(cases giljabi::giljabi)

# Lists every function of the header that returns a status.
file(READ "${giljabi_include_dir}/giljabi.h" header)
string(REGEX MATCHALL "\nGiljabiStatus giljabi_[a-z_]+" functions "${header}")
list(TRANSFORM functions REPLACE "\nGiljabiStatus (.+)" "FUNCTION(\\1)\n")
file(WRITE "${PROJECT_BINARY_DIR}/functions.inc" ${functions})
add_executable(rude_calls rude_calls.cpp)
target_include_directories(rude_calls PRIVATE "${PROJECT_BINARY_DIR}")
target_link_libraries(rude_calls giljabi::giljabi)
