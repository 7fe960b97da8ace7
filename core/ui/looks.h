#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "core/scene/scene_description.h"
#include "core/ui/document.h"

namespace quadshot::ui {

/// This is what a node draws while a clip has changed its picture, its text or its size.
struct Look {
    NodeDescription description;
    /// These are the children that the description has of its own, such as a stencil.
    std::vector<std::unique_ptr<NodeDescription>> parts;
    /// The node's anchor lies at this point in the space of the description.
    Vec2 anchor{};
};

/// Gives all samplers of a timeline the same look for the same values, as advice names a look by its address.
/// A look lasts only while it is used.
class Looks {
public:
    /// The document is that of frame 0.
    explicit Looks(const Document& start) : start_(start) {}

    /// Gives null if the node looks as it did in frame 0, where `own` describes it. `lower` fills in a new look.
    std::shared_ptr<const Look> of(const Document& now, NodeId id, const NodeDescription& own,
                                   const std::function<void(Look&)>& lower);

private:
    /// This holds all that decides what a node draws. Nodes that only move, turn or fade keep theirs.
    struct Appearance {
        /// The renderer's place among the node's components is the first number.
        std::vector<double> numbers{};
        std::vector<std::string> texts{};
        std::vector<std::pair<const void*, bool>> assets{};

        bool operator==(const Appearance&) const = default;
        bool operator<(const Appearance& other) const {
            return std::tie(numbers, texts, assets) < std::tie(other.numbers, other.texts, other.assets);
        }
    };

    static Appearance appearanceOf(const Document& document, NodeId id);
    void forgetUnused();

    const Document& start_;
    std::map<NodeId, Appearance> atStart_;
    /// The number is the rank of a render root, in which two copies of a node may differ.
    std::map<std::tuple<NodeId, std::optional<int>, Appearance>, std::weak_ptr<const Look>> known_;
    std::size_t inUse_ = 0;
};

}  // namespace quadshot::ui
