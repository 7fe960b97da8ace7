#pragma once

#include <iosfwd>
#include <memory>

namespace quadshot {

/// Reads an open descriptor, which it then owns. A long read is one system call, where libc++'s std::ifstream makes one
/// for each 4 KB.
std::unique_ptr<std::istream> streamOf(int descriptor);

}  // namespace quadshot
