// These functions have little or nothing to do inside Node, which owns the signals, the heap's pages and the libraries.

#include "core/platform/process.h"

#include <cstring>

#include <unistd.h>

#include "core/base/text.h"
#include "core/platform/cpu.h"
#include "core/platform/folder_lock.h"
#include "core/platform/heap.h"
#include "core/platform/interruption.h"
#include "core/platform/node/host.h"
#include "core/platform/shared_library.h"
#include "core/platform/subprocess.h"

namespace quadshot {

void ignoreWriteSignals() {}
void tuneHeap() {}

void releaseFreeHeap() {}
void cleanUpWhenInterrupted() {}

std::future<void> prefaultHeap(std::size_t /*bytes*/) {
    return {};
}

unsigned usableCores() {
    return 1;
}

unsigned usableWorkers() {
    return static_cast<unsigned>(host::coreCount());
}

std::string cpuFeatures() {
    return "WebAssembly simd128";
}

SharedLibrary::SharedLibrary(const char* /*name*/) : handle_(nullptr) {}

// The main thread stops this one before it removes any file.
Uninterrupted::Uninterrupted() {
    static_cast<void>(blockedBefore_);
}

Uninterrupted::~Uninterrupted() = default;

Leftover::Leftover(Entry entry) : own_{std::move(entry)}, entry_(own_.begin()) {
    host::setLeftover(entry_->file.c_str(), true);
}

Leftover::~Leftover() {
    host::setLeftover(entry_->file.c_str(), false);
}

FolderLock::FolderLock(const Path& folder) {
    std::error_code reportedByLock;
    std::filesystem::create_directories(folder, reportedByLock);
    descriptor_ = host::lockFolder(folder.c_str());
    if (descriptor_ < 0)
        throw EnvironmentError("cannot write in " + inQuotes(folder.string()) + ": " + std::strerror(-descriptor_));
}

FolderLock::~FolderLock() {
    close(descriptor_);
}

std::optional<ProgramResult> runProgram(std::span<const std::string> command, std::string_view input,
                                        std::span<const std::string_view> unset) {
    // The first word lists the variables to leave out.
    std::string words;
    for (const std::string_view name : unset) words.append(name).push_back('=');
    words += '\0';
    for (const std::string& word : command) words += word + '\0';
    ProgramResult result;
    std::size_t outputSize = 0;
    const int size =
        host::runProgram(words.data(), words.size(), input.data(), input.size(), &result.status, &outputSize);
    if (size < 0) return std::nullopt;
    result.output = host::reply(size);
    result.errors = result.output.substr(outputSize);
    result.output.resize(outputSize);
    return result;
}

}  // namespace quadshot
