#pragma once

#include <deque>
#include <map>
#include <set>

#include "core/assets/font_face.h"
#include "core/assets/sprite_sheet.h"
#include "core/draw/engines/engine_profile.h"
#include "core/draw/texture.h"
#include "core/image/pixel_format.h"
#include "core/image/texture_compression.h"
#include "core/scene/node_description.h"
#include "core/scene/packed_page.h"

namespace quadshot {

class Timeline;

/// How a scene runs through time.
struct Playback {
    float fps = 60;
    Color clearColor = black;
    /// From the first frame of a pair up to but not including the second.
    std::vector<std::pair<int, int>> paused{};
    bool displayStats = false;
    /// The frame that is shown if none is asked for.
    int settledFrame = 0;
};

struct SpriteFrame {
    const Texture* texture = nullptr;
    FrameLayout layout;
};

/// What an editor does to an image on import.
struct ImportSteps {
    /// Clear texels take the colour of a neighbour.
    bool bleed = false;
    bool flipY = false;

    bool operator==(const ImportSteps&) const = default;
};

/// Where a texture's pixels came from, so that the scene can be written out.
struct ImageSource {
    /// Empty for a stand-in of an editor's art, which goes by the texture's name.
    Path file{};
    /// Absent if it is left to the engine.
    std::optional<bool> premultiply{};
    /// Absent if the image is not converted.
    std::optional<PixelFormat> pixelFormat{};
    ImportSteps steps{};
    /// Null unless a build converts it to a GPU format.
    const TextureCompression* compression = nullptr;
};

/// All that is needed to draw a scene, resolved and validated. Nothing in it moves when it is moved.
struct SceneDescription {
    std::string file;
    Size size;
    const EngineProfile* engine = nullptr;
    /// The platform whose defaults an importer applied. Empty for a scene that states all of its own.
    std::string_view platform;
    Playback playback;
    bool hasDefaultCamera = true;
    bool dynamicAtlas = false;
    /// In vertices, for an engine that keeps many buffers. Absent for the engine's default.
    std::optional<int> vertexBufferSize;
    /// Each renderer that names no vertex buffer is in the first, however full that is.
    bool buffersAreKnown = false;
    /// The page of the dynamic atlas that an image is known to be on, from 1, or 0 if it is known to be on none.
    std::map<const Texture*, int> atlasPages;

    NodeDescription* root = nullptr;
    std::map<int, NodeDescription*> switches;
    NodeDescription* notification = nullptr;
    /// The camera that a prefab is shown with, which is ours. Null for a scene.
    NodeDescription* framingCamera = nullptr;
    /// A part of the prefab lies outside what that camera shows.
    bool isCroppedByFraming = false;
    /// Set by countInstances().
    std::size_t nodeCount = 0;

    std::vector<std::unique_ptr<NodeDescription>> nodes;
    std::deque<Texture> textures;
    std::map<const Texture*, ImageSource> imageSources;
    std::deque<SpriteFrame> frames;
    /// What a build packs its sprite frames into.
    std::deque<PackedPage> packedPages;
    /// Those that its labels are painted with.
    std::set<std::shared_ptr<const FontFace>> fonts;

    /// It is null unless a clip is running in frame 0.
    std::shared_ptr<const Timeline> timeline;

    /// What the draw calls are counted for: "cocos2d-x-3", or "creator-3 on web".
    std::string target() const {
        return std::string(engine->name) + (platform.empty() ? "" : " on " + std::string(platform));
    }

    NodeDescription& addNode(TextPosition writtenAt);
    /// Makes each node stay as it is in that frame. The description is then only fit to be written.
    void freezeAt(int frame);
    /// The last step of making a description. It works out how many nodes each one stands for, and checks the totals
    /// against the limits before anything is built. `parentsFirst` has each description before all of its children.
    void countInstances(std::span<NodeDescription* const> parentsFirst);
};

}  // namespace quadshot
