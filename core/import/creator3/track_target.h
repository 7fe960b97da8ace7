#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/import/creator/saved_object.h"

namespace quadshot::creator3 {

/// An object of a clip may be written in its place, or be a reference. Throws if a reference leads nowhere.
const Json& objectIn(const creator::SavedFile& file, const Json& value);

/// This says where the path of a track leads, in the words of the property table.
struct TrackTarget {
    /// These are the names of the children that lead to the node.
    std::vector<std::string> names{};
    /// This is the class that the file gives. It is empty for a property of the node.
    std::string componentClass{};
    /// This is the table's name for that class.
    std::string component{};
    /// This is what follows the component, with dots between: "color", or "materials.0".
    std::string member{};

    /// Gives the name that the table would have for it. It is empty if the engine's node has no such property.
    std::string propertyName() const;
};

TrackTarget followPath(const creator::SavedFile& file, const Json& steps);

}  // namespace quadshot::creator3
