cmake_minimum_required(VERSION 3.25)
project(llama C)

set(MODEL "$ENV{MODEL}" CACHE FILEPATH "A Llama model, as a GGUF file")
set(CONTEXT 2048 CACHE STRING "The most tokens, the prompt's included")
if(NOT EXISTS "${MODEL}")
  message(FATAL_ERROR "Set MODEL to the full path of a GGUF file")
endif()

# Python runs here, once, and is not part of the program.
find_package(Python REQUIRED)
execute_process(
  COMMAND "${Python_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/../llama.py"
          --model "${MODEL}" --tokens "${CONTEXT}" --export "${PROJECT_BINARY_DIR}/package"
  COMMAND_ERROR_IS_FATAL ANY)
find_package(llama_step REQUIRED PATHS "${PROJECT_BINARY_DIR}/package")

add_executable(llama main.c gguf.c)
target_link_libraries(llama llama_step::llama_step)
