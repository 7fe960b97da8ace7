#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace quadshot {

/// Patterns of paths, indexed so that a path is tried only against those that could fit it.
/// A pattern that names a folder takes in all that lies below it.
class GlobSet {
public:
    GlobSet() = default;
    explicit GlobSet(std::vector<std::string> globs);

    /// Their indices, rising.
    std::vector<std::size_t> matching(std::string_view path) const;
    /// Those that matching() has to try.
    std::set<std::size_t> candidatesFor(std::string_view path) const;

private:
    std::vector<std::string> globs_;
    /// Each pattern is under that run of its plain characters which the fewest others have.
    std::map<std::string, std::vector<std::size_t>, std::less<>> byRun_;
    std::set<std::size_t> runLengths_;
};

}  // namespace quadshot
