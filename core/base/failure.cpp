#include "core/base/failure.h"

#include <filesystem>
#include <new>

namespace quadshot {

Failure Failure::of(const std::exception& error) {
    if (const auto* input = dynamic_cast<const InputError*>(&error))
        return {Cause::Input, input->diagnostic(), input->further};
    if (const auto* file = dynamic_cast<const std::filesystem::filesystem_error*>(&error))
        return {Cause::Input, {Severity::Error, {file->path1().string()}, file->code().message()}};
    const bool isOutOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    return {Cause::Environment, {Severity::Error, {}, isOutOfMemory ? "out of memory" : error.what()}};
}

}  // namespace quadshot
