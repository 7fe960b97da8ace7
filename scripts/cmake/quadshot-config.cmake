include(${CMAKE_CURRENT_LIST_DIR}/quadshot-targets.cmake)

# quadshot_add_tests(NAME name PATHS path... [SHARDS n] [BUDGETS] [ARGS flag...])
#
# Adds CTest tests that run `quadshot test`, or with BUDGETS `quadshot check`, in the current source folder.
# With SHARDS there is one test for each, and the test `name` joins their results and writes the reports.
function(quadshot_add_tests)
    cmake_parse_arguments(PARSE_ARGV 0 arg "BUDGETS" "NAME;SHARDS" "PATHS;ARGS")
    if(NOT arg_NAME OR NOT arg_PATHS OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: quadshot_add_tests(NAME name PATHS path... [SHARDS n] [BUDGETS] [ARGS flag...])")
    endif()
    set(verb test)
    if(arg_BUDGETS)
        set(verb check)
    endif()

    if(NOT arg_SHARDS GREATER 1)
        add_test(NAME ${arg_NAME} COMMAND quadshot::quadshot ${verb} ${arg_PATHS} ${arg_ARGS}
                 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
        return()
    endif()

    # Shards that were given a report's flag would write over each other's file.
    set(shard_flags)
    set(report_flags)
    set(is_report_file FALSE)
    foreach(word IN LISTS arg_ARGS)
        if(is_report_file OR word MATCHES "^--(json|github|(results|junit|markdown|html)=.*)$")
            list(APPEND report_flags "${word}")
            set(is_report_file FALSE)
        elseif(word MATCHES "^--(results|junit|markdown|html)$")
            list(APPEND report_flags "${word}")
            set(is_report_file TRUE)
        else()
            list(APPEND shard_flags "${word}")
        endif()
    endforeach()
    if(NOT shard_flags MATCHES "(^|;)--jobs")
        list(APPEND shard_flags --jobs 1)
    endif()

    set(shards)
    set(results)
    foreach(shard RANGE 1 ${arg_SHARDS})
        set(file ${CMAKE_CURRENT_BINARY_DIR}/${arg_NAME}.${shard}.json)
        list(APPEND shards ${arg_NAME}.${shard})
        list(APPEND results ${file})
        add_test(NAME ${arg_NAME}.${shard}
                 COMMAND quadshot::quadshot ${verb} ${arg_PATHS} ${shard_flags} --shard ${shard}/${arg_SHARDS} --results ${file}
                 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    endforeach()
    add_test(NAME ${arg_NAME}.start COMMAND ${CMAKE_COMMAND} -E rm -f ${results})
    add_test(NAME ${arg_NAME} COMMAND quadshot::quadshot report ${results} ${report_flags}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

    # Choosing `name` must bring in the shards, but CTest skips a test whose setup failed. So its setup is `name.start`,
    # and the shards come in as the cleanup of that.
    set_tests_properties(${arg_NAME}.start PROPERTIES FIXTURES_SETUP ${arg_NAME} FIXTURES_REQUIRED ${arg_NAME}.shards)
    set_tests_properties(${shards} PROPERTIES FIXTURES_CLEANUP ${arg_NAME}.shards)
    set_tests_properties(${arg_NAME} PROPERTIES FIXTURES_REQUIRED ${arg_NAME} DEPENDS "${shards}")
endfunction()
