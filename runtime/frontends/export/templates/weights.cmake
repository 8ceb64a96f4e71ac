set(${name}_WEIGHTS "$${CMAKE_CURRENT_LIST_DIR}/$name.safetensors")
