include(${CMAKE_CURRENT_LIST_DIR}/quadshot-targets.cmake)

# quadshot_add_tests(NAME name PATHS path... [SHARDS n] [BUDGETS] [ARGS flag...])
#
# Adds CTest tests that run `quadshot test`, or with BUDGETS `quadshot check`, in the current source folder.
# With SHARDS there is one test for each, and the test `name` joins their results.
function(quadshot_add_tests)
    cmake_parse_arguments(PARSE_ARGV 0 arg "BUDGETS" "NAME;SHARDS" "PATHS;ARGS")
    if(NOT arg_NAME OR NOT arg_PATHS OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: quadshot_add_tests(NAME name PATHS path... [SHARDS n] [BUDGETS] [ARGS flag...])")
    endif()
    set(verb test)
    if(arg_BUDGETS)
        set(verb check)
    endif()
    set(command quadshot::quadshot ${verb} ${arg_PATHS} ${arg_ARGS})

    if(arg_SHARDS GREATER 1)
        set(results)
        foreach(shard RANGE 1 ${arg_SHARDS})
            set(file ${CMAKE_CURRENT_BINARY_DIR}/${arg_NAME}.${shard}.json)
            list(APPEND results ${file})
            add_test(NAME ${arg_NAME}.${shard} COMMAND ${command} --jobs 1 --shard ${shard}/${arg_SHARDS} --results ${file}
                     WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
            set_tests_properties(${arg_NAME}.${shard} PROPERTIES FIXTURES_SETUP ${arg_NAME})
        endforeach()
        set(command quadshot::quadshot report ${results})
    endif()
    add_test(NAME ${arg_NAME} COMMAND ${command} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${arg_NAME} PROPERTIES FIXTURES_REQUIRED ${arg_NAME})
endfunction()
