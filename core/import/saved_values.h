#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/base/source.h"
#include "core/ui/components.h"

namespace quadshot {

/// This is a value of a node, in the words that its user knows it by.
struct Property {
    std::string name;
    /// It is empty for something that is either there or not, such as a component.
    std::string value{};
    /// If it has one, this tells whether it is the same, as an asset that was renamed is.
    std::string identity{};
    /// They are compared only if it is the same.
    std::vector<Property> details{};
    /// This is the node that it refers to. It is the same if the two versions' nodes are paired, whatever their names.
    std::optional<std::size_t> target{};
    /// Another property usually tells the same change in better words, so this one is told only if none does.
    bool isBackup = false;
};

/// Tells what an editor's files say of a document's nodes, for the values that the property table does not know. It
/// leaves out what the editor rewrites by itself.
class SavedValues {
public:
    SavedValues() = default;
    SavedValues(const SavedValues&) = delete;
    SavedValues& operator=(const SavedValues&) = delete;
    virtual ~SavedValues() = default;

    /// Gives the values of a component of the node.
    virtual std::vector<Property> ofComponent(NodeId id, const ui::Component& component) = 0;
    /// Gives the node's own values, its overrides, and its components that the document does not hold.
    virtual std::vector<Property> ofNode(NodeId id) = 0;
};

/// Tells whether it is a scene or a prefab, all of whose values SavedValues gives.
bool hasSavedValues(const Path& file);
/// Tells whether it is a clip, an effect or a material, an edit of which need not show in any frame that is drawn.
bool isBehaviourAsset(const Path& file);

/// Rounds to a thousandth, as in "12.5", so that the rounding of floats is no change.
std::string spellNumber(double value);
/// Gives a text such as "(3, -4)".
std::string spellPair(Vec2 pair);

}  // namespace quadshot
