#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "core/draw/dynamic_atlas.h"
#include "core/draw/engines/engine_profile.h"
#include "core/scene/geometry.h"
#include "core/scene/packed_page.h"

namespace quadshot {

/// Settles which texture geometry really draws from. That waits for its first use, as the dynamic atlas packs in that
/// order.
class TextureBinder {
public:
    explicit TextureBinder(MaterialTable& materials) : materials_(materials) {}

    void useDynamicAtlas(const EngineProfile& engine);
    bool usesDynamicAtlas() const { return dynamicAtlas_.has_value(); }
    /// Puts the texture on that page of the dynamic atlas, if there is one, whatever the rules say. 0 keeps it out.
    void assignAtlasPage(const Texture& texture, int page);
    /// Draws the page's sprite frames from it.
    void usePackedPage(const PackedPage& page);
    bool usesPackedPages() const { return !packedPages_.empty(); }

    /// Acts as if the user had ticked Packable on the texture and its frames.
    void makePackable(const Texture& texture) { madePackable_.insert(&texture); }
    /// Draws these textures from an atlas of their own, as if the user had packed them. They have one filter.
    /// Returns those that found room.
    std::vector<const Texture*> packTogether(std::span<const Texture* const> textures);

    /// Packs the geometry's textures now, for an engine that does so before it draws anything.
    void reserve(const Geometry& geometry);
    void bind(Geometry& geometry);

private:
    /// A later pass that has no texture gets that of the first.
    const Material* internPasses(Material material);
    struct OnPackedPage {
        const Texture* page;
        PackedFrame frame;
    };

    /// Gives null if the part is on no packed page.
    const OnPackedPage* packedFrameOf(const GeometryPart& part) const;
    std::optional<DynamicAtlas::Placement> placementOf(const GeometryPart& part);

    MaterialTable& materials_;
    std::optional<DynamicAtlas> dynamicAtlas_;
    bool packsRepeating_ = false;
    std::deque<Texture> packedPages_;
    /// The keys are the image, and then the frame's x, y, width and height.
    std::unordered_map<const Texture*, std::map<std::array<float, 4>, OnPackedPage>> packedFrames_;
    std::unordered_map<const Texture*, std::optional<DynamicAtlas::Placement>> assignedPlacements_;
    std::set<const Texture*> madePackable_;
    std::deque<DynamicAtlas> chosenAtlases_;
    std::unordered_map<const Texture*, DynamicAtlas::Placement> chosenPlacements_;
};

}  // namespace quadshot
