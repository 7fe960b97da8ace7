#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/loader.h"
#include "core/ui/origin.h"

namespace quadshot {

/// A value of a node, in the words that its user knows it by.
struct Property {
    std::string name;
    /// Empty for something that is either there or not, such as a component.
    std::string value{};
    /// If it has one, this tells whether it is the same, as an asset that was renamed is.
    std::string identity{};
    /// They are compared only if it is the same.
    std::vector<Property> details{};
    /// The node that it refers to. It is the same if the two versions' nodes are paired, whatever their names.
    std::optional<std::size_t> target{};
    /// Another property usually tells the same change in better words, so this one is told only if none does.
    bool isBackup = false;
};

/// A scene as its author sees it, in a form that two versions can be compared in. It borrows the scene.
struct Outline {
    struct Node {
        std::string_view label{};
        /// Its type, or its components.
        std::string kind{};
        Vec3 position{};
        bool isActive = true;
        /// How many siblings it stands for.
        int copies = 1;
        ui::FilePosition savedAt{};
        /// Indices. A node that a template makes has several parents.
        std::vector<std::size_t> children{};
    };

    std::vector<Node> nodes;
    std::size_t root = 0;
    /// Made on demand, as a large scene's would fill the memory.
    std::function<std::vector<Property>(std::size_t node)> propertiesOf;
    /// The value of a property that a node lacks.
    std::string_view unset;
    /// Whether properties can have a target. Each node then has one parent.
    bool hasTargets = false;
};

/// As the editor's inspector shows it, after layout.
Outline outlineDocument(const LoadedScene& scene, Loader& loader);
/// With the keys of the scene format.
Outline outlineDescription(const LoadedScene& scene, const FileSystem& files);

/// To a thousandth, so that the rounding of floats is no change: "12.5".
std::string spellNumber(double value);
/// "(3, -4)".
std::string spellPair(Vec2 pair);

}  // namespace quadshot
