#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#ifdef __wasm__
#define QUADSHOT_IMPORT(name) __attribute__((import_module("quadshot"), import_name(#name))) name
#define QUADSHOT_EXPORT(name) __attribute__((export_name(#name))) name
#else
#define QUADSHOT_IMPORT(name) name
#define QUADSHOT_EXPORT(name) name
#endif

/// The JavaScript in scripts/npm/package does these things for the program, besides WASI's reading, writing and clock.
/// A negative result is an errno. A function that "replies" returns the size of some bytes, which reply() then fetches.
namespace quadshot::host {

struct FileStatus {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::uint64_t mode = 0;
};

enum class Outcome : int { Answer, Timeout, Crash };

void QUADSHOT_IMPORT(copyReply)(char* bytes);

int QUADSHOT_IMPORT(openFile)(const char* path, int flags);
int QUADSHOT_IMPORT(openFolder)(const char* path);
/// Replies with a dirent's type in one byte and its name, or with nothing after the last.
int QUADSHOT_IMPORT(nextEntry)(int folder);
int QUADSHOT_IMPORT(duplicate)(int descriptor);
int QUADSHOT_IMPORT(status)(const char* path, bool followsLink, FileStatus* status);
int QUADSHOT_IMPORT(checkAccess)(const char* path, int mode);
int QUADSHOT_IMPORT(changeMode)(const char* path, int mode);
int QUADSHOT_IMPORT(copyOwner)(const char* from, const char* to);
int QUADSHOT_IMPORT(syncToDisk)(const char* path);
int QUADSHOT_IMPORT(makeFolder)(const char* path);
int QUADSHOT_IMPORT(removeFile)(const char* path);
int QUADSHOT_IMPORT(removeFolder)(const char* path);
int QUADSHOT_IMPORT(renameFile)(const char* from, const char* to);
/// These three reply with a path.
int QUADSHOT_IMPORT(readLink)(const char* path);
int QUADSHOT_IMPORT(realPath)(const char* path);
int QUADSHOT_IMPORT(fontFolder)();
/// Waits for the lock, and returns a descriptor that holds it until it is closed.
int QUADSHOT_IMPORT(lockFolder)(const char* path);

int QUADSHOT_IMPORT(processId)();
int QUADSHOT_IMPORT(coreCount)();
/// Says whether to remove the file if this thread is ended from outside.
void QUADSHOT_IMPORT(setLeftover)(const char* path, bool isLeftover);
/// Each word of `command` ends with a 0. Replies with the program's output and then its errors.
int QUADSHOT_IMPORT(runProgram)(const char* command, std::size_t commandSize, const char* input, std::size_t inputSize,
                                int* status, std::size_t* outputSize);
/// Takes a NodeProgram as JSON, and waits for it to end.
int QUADSHOT_IMPORT(runNodeProgram)(const char* program, std::size_t size, int* status);

/// Starts threads for the next startJobs().
void QUADSHOT_IMPORT(expectJobs)();
/// Gives each worker a copy of the memory below `heapEnd`, as fork() would. There it calls runJob() with `pool`.
void QUADSHOT_IMPORT(startJobs)(const void* pool, const void* heapEnd, std::size_t jobs, unsigned workers,
                                double timeout);
/// Waits for a job to end. Replies with its answer, or with the cause of its crash.
int QUADSHOT_IMPORT(nextOutcome)(std::size_t* job, Outcome* outcome);
void QUADSHOT_IMPORT(answerJob)(const char* bytes, std::size_t size);

inline std::string reply(int size) {
    std::string bytes(static_cast<std::size_t>(size), '\0');
    copyReply(bytes.data());
    return bytes;
}

}  // namespace quadshot::host
