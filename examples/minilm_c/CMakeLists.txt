cmake_minimum_required(VERSION 3.25)
project(minilm C)

# Python runs here, once, and is not part of the program.
find_package(Python REQUIRED)
execute_process(
  COMMAND "${Python_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/save.py" "${PROJECT_BINARY_DIR}"
  COMMAND_ERROR_IS_FATAL ANY)
execute_process(
  COMMAND "${Python_EXECUTABLE}" -m lanefuse export minilm.pt2 --out encoder
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
  COMMAND_ERROR_IS_FATAL ANY)
find_package(encoder REQUIRED PATHS "${PROJECT_BINARY_DIR}/encoder")

add_executable(minilm main.c wordpiece.c)
target_link_libraries(minilm encoder::encoder)
target_compile_definitions(minilm PRIVATE
  WEIGHTS="${encoder_WEIGHTS}" VOCABULARY="${PROJECT_BINARY_DIR}/vocabulary.txt")
