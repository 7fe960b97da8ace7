#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/loader.h"
#include "core/import/saved_values.h"
#include "core/ui/origin.h"

namespace quadshot {

/// This is a scene as its author sees it, in a form that two versions can be compared in. It borrows the scene.
struct Outline {
    struct Node {
        std::string_view label{};
        /// This is its type, or its components.
        std::string kind{};
        Vec3 position{};
        bool isActive = true;
        /// This says how many siblings it stands for.
        int copies = 1;
        ui::FilePosition savedAt{};
        /// These are indices. A node that a template makes has several parents.
        std::vector<std::size_t> children{};
    };

    std::vector<Node> nodes;
    std::size_t root = 0;
    /// Properties are made on demand, as those of a large scene would fill the memory.
    std::function<std::vector<Property>(std::size_t node)> propertiesOf;
    /// This is the value of a property that a node lacks.
    std::string_view unset;
    /// This says whether properties can have a target. Each node then has one parent.
    bool hasTargets = false;
};

/// Outlines the scene as the editor's inspector shows it, after layout.
Outline outlineDocument(const LoadedScene& scene, Loader& loader);
/// Outlines the scene with the keys of the scene format.
Outline outlineDescription(const LoadedScene& scene, const FileSystem& files);

}  // namespace quadshot
