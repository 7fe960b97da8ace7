#pragma once

#include <deque>
#include <optional>
#include <span>

#include "core/draw/dynamic_atlas.h"
#include "core/draw/engines/engine_profile.h"
#include "core/scene/geometry.h"

namespace quadshot {

/// Settles which texture a shape really draws from. That waits for its first use, as the dynamic atlas packs in that
/// order.
class TextureBinder {
public:
    explicit TextureBinder(MaterialTable& materials) : materials_(materials) {}

    void useDynamicAtlas(const EngineProfile& engine);
    bool usesDynamicAtlas() const { return dynamicAtlas_.has_value(); }
    /// Draws these textures from an atlas of their own, as if the user had packed them. They have one filter.
    /// Returns those that found room.
    std::vector<const Texture*> packTogether(std::span<const Texture* const> textures);

    /// Packs the geometry's textures now, for an engine that does so before it draws anything.
    void reserve(const Geometry& geometry);
    void bind(Geometry& geometry);

private:
    std::optional<DynamicAtlas::Placement> placementOf(const GeometryPart& part);

    MaterialTable& materials_;
    std::optional<DynamicAtlas> dynamicAtlas_;
    bool packsRepeating_ = false;
    std::deque<DynamicAtlas> chosenAtlases_;
    std::unordered_map<const Texture*, DynamicAtlas::Placement> chosenPlacements_;
};

}  // namespace quadshot
