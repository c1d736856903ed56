# Builds the libraries with cargo, and defines giljabi::giljabi (shared) and giljabi::static.
cmake_minimum_required(VERSION 3.21)

file(STRINGS include/giljabi.h version REGEX "^#define GILJABI_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(giljabi VERSION ${version} LANGUAGES C)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The library is optimised even in a debug build of your game, unless the environment names another profile.
set(profile release)
if(DEFINED ENV{GILJABI_CARGO_PROFILE})
  set(profile "$ENV{GILJABI_CARGO_PROFILE}")
endif()
set(cargo_folder "${PROJECT_BINARY_DIR}/cargo")
if(DEFINED ENV{CARGO_TARGET_DIR})
  get_filename_component(cargo_folder "$ENV{CARGO_TARGET_DIR}" ABSOLUTE)
endif()
string(REGEX REPLACE "^dev$" debug profile_folder "${profile}")

set(giljabi_include_dir "${PROJECT_SOURCE_DIR}/include")
set(giljabi_library_dir "${cargo_folder}/${profile_folder}")
set(giljabi_runtime_dir "${giljabi_library_dir}")
include(cmake/giljabi-targets.cmake)
set_target_properties(giljabi::giljabi giljabi::static PROPERTIES IMPORTED_GLOBAL TRUE)

find_program(CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
add_custom_target(giljabi_cargo ALL
  COMMAND "${CARGO}" build --locked --package giljabi-c --profile "${profile}" --target-dir "${cargo_folder}"
  BYPRODUCTS "${giljabi_shared}" "${giljabi_static}" ${giljabi_import}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
add_dependencies(giljabi::giljabi giljabi_cargo)
add_dependencies(giljabi::static giljabi_cargo)

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/giljabi")
configure_package_config_file(cmake/giljabi-config.cmake.in giljabi-config.cmake
  INSTALL_DESTINATION "${config_folder}"
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(giljabi-config-version.cmake COMPATIBILITY SameMinorVersion)

# The paths in the pkg-config file are relative to that file, so the installed folder can be moved.
file(RELATIVE_PATH library_to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM giljabi_system_libraries PREPEND -l OUTPUT_VARIABLE system_flags)
list(JOIN system_flags " " system_flags)
configure_file(cmake/giljabi.pc.in giljabi.pc @ONLY)

install(FILES include/giljabi.h include/giljabi.hpp TYPE INCLUDE)
install(FILES "${giljabi_static}" ${giljabi_import} TYPE LIB)
if(WIN32)
  install(PROGRAMS "${giljabi_shared}" TYPE BIN)
else()
  install(PROGRAMS "${giljabi_shared}" TYPE LIB)
endif()
install(FILES "${PROJECT_BINARY_DIR}/giljabi.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES cmake/giljabi-targets.cmake "${PROJECT_BINARY_DIR}/giljabi-config.cmake"
  "${PROJECT_BINARY_DIR}/giljabi-config-version.cmake" DESTINATION "${config_folder}")
install(FILES ../../LICENSE-APACHE ../../LICENSE-MIT DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/giljabi")
