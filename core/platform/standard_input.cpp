#include "core/platform/standard_input.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <sstream>

#include "core/base/limits.h"

namespace quadshot {

DiskWithStandardInput::DiskWithStandardInput() {
    std::array<char, 1 << 16> block{};
    while (std::feof(stdin) == 0) {
        bytes_.append(block.data(), std::fread(block.data(), 1, block.size(), stdin));
        if (std::ferror(stdin) != 0)
            throw InputError(std::string("cannot read standard input: ") + std::strerror(errno));
        limits::fileBytes.check(bytes_.size(), {"-"});
    }
}

FileSystem::Kind DiskWithStandardInput::kindOf(const Path& path, std::error_code& error) const {
    if (!isStandardInput(path)) return Disk::kindOf(path, error);
    error.clear();
    return Kind::regular;
}

std::unique_ptr<std::istream> DiskWithStandardInput::open(const Path& path, std::error_code& error) const {
    if (!isStandardInput(path)) return Disk::open(path, error);
    return std::make_unique<std::istringstream>(bytes_);
}

}  // namespace quadshot
