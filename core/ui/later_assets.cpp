#include "core/ui/later_assets.h"

#include <algorithm>
#include <optional>
#include <span>

#include "core/base/limits.h"
#include "core/ui/renderer_lowering.h"

namespace quadshot::ui {
namespace {

bool namesAssets(const Track* track) {
    // A text may need a font that the first one did not.
    return track->property->type == Property::Type::Asset || track->property->type == Property::Type::Text;
}

bool switchesComponent(const Track* track) {
    return track->property->name.ends_with(".enabled");
}

/// Tries the keys on a copy of the document.
class KeyTrial {
public:
    KeyTrial(Document document, AssetLowering& assets)
        : document_(std::move(document)), renderers_(document_, parts_, assets) {}

    void run(NodeId id, std::span<const Track* const> tracks) {
        tryKeys(id, tracks);
        for (const Track* track : tracks) {
            if (!switchesComponent(track)) continue;
            // Turning one renderer off may leave another to draw.
            for (const double isOn : {0., 1.}) {
                const Component* before = document_[id].renderer();
                track->property->set(document_, id, {.numbers = {isOn, 0, 0, 0}});
                if (document_[id].renderer() == before) continue;
                lower(id);
                tryKeys(id, tracks);
            }
        }
    }

private:
    void tryKeys(NodeId id, std::span<const Track* const> tracks) {
        for (const Track* track : tracks) {
            if (!namesAssets(track)) continue;
            limits::pictureKeys.check(keys_ += static_cast<double>(track->keys.size()), {document_.file});
            for (const Key& key : track->keys) {
                track->property->set(document_, id, key.value);
                lower(id);
            }
        }
    }

    void lower(NodeId id) {
        NodeDescription unused;
        renderers_.lower(id, unused);
        parts_.nodes.clear();
    }

    Document document_;
    SceneDescription parts_;
    RendererLowering renderers_;
    double keys_ = 0;
};

}  // namespace

void openLaterAssets(const Document& document, const BoundTracks& tracks, AssetLowering& assets) {
    std::optional<KeyTrial> trial;
    for (const auto& [id, ofNode] : tracks) {
        if (std::ranges::none_of(ofNode, namesAssets) && std::ranges::none_of(ofNode, switchesComponent)) continue;
        if (!trial) trial.emplace(document, assets);
        trial->run(id, ofNode);
    }
}

}  // namespace quadshot::ui
