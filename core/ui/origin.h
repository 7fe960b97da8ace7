#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "core/base/diagnostics.h"

namespace quadshot::ui {

/// A position in a file whose name many of them share.
struct FilePosition {
    std::shared_ptr<const std::string> file;
    TextPosition position;

    SourceLocation location() const { return {file ? *file : "", position}; }
};

/// Where a node or a component was saved, and each of its values. For a part of a prefab, that is the prefab's file.
struct Origin {
    FilePosition object;
    /// By the name of the member that holds the value. Those that the file leaves to their default are not here.
    std::vector<std::pair<std::string_view, FilePosition>> values{};

    bool has(std::string_view member) const { return &of(member) != &object; }
    /// The value's own position, or else the object's.
    const FilePosition& of(std::string_view member) const {
        const auto found = std::ranges::find(values, member, [](const auto& value) { return value.first; });
        return found != values.end() ? found->second : object;
    }
};

/// Something that an importer found wrong. It is reported only if its node takes part in the frame.
/// One of the kind Skipped means that the engine would draw something here that we cannot.
struct Problem {
    Warning kind;
    std::string message;
    FilePosition at{};
};

}  // namespace quadshot::ui
