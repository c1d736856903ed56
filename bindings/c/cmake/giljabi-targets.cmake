# Defines the targets, for both a source tree and an installed package.
# It needs giljabi_include_dir, giljabi_library_dir and giljabi_runtime_dir.

set(giljabi_static "${giljabi_library_dir}/${CMAKE_STATIC_LIBRARY_PREFIX}giljabi_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
# The system libraries are those that Rust's standard library needs.
if(WIN32)
  set(giljabi_shared "${giljabi_runtime_dir}/giljabi_c.dll")
  set(giljabi_import "${giljabi_library_dir}/giljabi_c.dll.lib")
  set(giljabi_system_libraries ntdll userenv ws2_32 dbghelp)
else()
  set(giljabi_shared "${giljabi_library_dir}/libgiljabi_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(giljabi_import "")
  set(giljabi_system_libraries pthread m ${CMAKE_DL_LIBS})
endif()

if(NOT TARGET giljabi::giljabi)
  add_library(giljabi::giljabi SHARED IMPORTED)
  set_target_properties(giljabi::giljabi PROPERTIES
    IMPORTED_LOCATION "${giljabi_shared}"
    IMPORTED_IMPLIB "${giljabi_import}"
    INTERFACE_INCLUDE_DIRECTORIES "${giljabi_include_dir}")

  add_library(giljabi::static STATIC IMPORTED)
  set_target_properties(giljabi::static PROPERTIES
    IMPORTED_LOCATION "${giljabi_static}"
    INTERFACE_INCLUDE_DIRECTORIES "${giljabi_include_dir}"
    INTERFACE_LINK_LIBRARIES "${giljabi_system_libraries}")
endif()
