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

/// This says how a scene runs through time.
struct Playback {
    float fps = 60;
    Color clearColor = black;
    /// A pause runs from the first frame of a pair up to but not including the second.
    std::vector<std::pair<int, int>> paused{};
    bool displayStats = false;
    /// This frame is shown if none is asked for.
    int settledFrame = 0;
};

struct SpriteFrame {
    const Texture* texture = nullptr;
    FrameLayout layout;
};

/// An editor does these to an image on import.
struct ImportSteps {
    /// Clear texels take the colour of a neighbour.
    bool bleed = false;
    bool flipY = false;

    bool operator==(const ImportSteps&) const = default;
};

/// This records where a texture's pixels came from, so that the scene can be written out.
struct ImageSource {
    /// The path is empty for a stand-in of an editor's art, which goes by the texture's name.
    Path file{};
    /// This is absent if the choice is left to the engine.
    std::optional<bool> premultiply{};
    /// This is absent if the image is not converted.
    std::optional<PixelFormat> pixelFormat{};
    ImportSteps steps{};
    /// This is null unless a build converts the image to a GPU format.
    const TextureCompression* compression = nullptr;
};

/// This is all that is needed to draw a scene, resolved and validated. Nothing in it moves when it is moved.
struct SceneDescription {
    std::string file;
    Size size;
    const EngineProfile* engine = nullptr;
    /// An importer applied this platform's defaults. It is empty for a scene that states all of its own.
    std::string_view platform;
    Playback playback;
    bool hasDefaultCamera = true;
    bool dynamicAtlas = false;
    /// The size is in vertices, for an engine that keeps many buffers. If it is absent, the engine's default holds.
    std::optional<int> vertexBufferSize;
    /// Each renderer that names no vertex buffer is in the first, however full that is.
    bool buffersAreKnown = false;
    /// Each image is known to be on that page of the dynamic atlas, counted from 1. With 0, it is known to be on none.
    std::map<const Texture*, int> atlasPages;

    NodeDescription* root = nullptr;
    std::map<int, NodeDescription*> switches;
    NodeDescription* notification = nullptr;
    /// A prefab is shown with this camera, which is ours. It is null for a scene.
    NodeDescription* framingCamera = nullptr;
    /// A part of the prefab lies outside what that camera shows.
    bool isCroppedByFraming = false;
    /// countInstances() sets this.
    std::size_t nodeCount = 0;

    std::vector<std::unique_ptr<NodeDescription>> nodes;
    std::deque<Texture> textures;
    std::map<const Texture*, ImageSource> imageSources;
    std::deque<SpriteFrame> frames;
    /// A build packs its sprite frames into these.
    std::deque<PackedPage> packedPages;
    /// The scene's labels are painted with these.
    std::set<std::shared_ptr<const FontFace>> fonts;

    /// It is null unless a clip is running in frame 0.
    std::shared_ptr<const Timeline> timeline;

    /// Tells what the draw calls are counted for: "cocos2d-x-3", or "creator-3 on web".
    std::string target() const {
        return std::string(engine->name) + (platform.empty() ? "" : " on " + std::string(platform));
    }

    NodeDescription& addNode(TextPosition writtenAt);
    /// Makes each node stay as it is in that frame. The description is then only fit to be written.
    void freezeAt(int frame);
    /// This is the last step of making a description. It works out how many nodes each one stands for, and checks the
    /// totals against the limits before anything is built. `parentsFirst` has each description before all of its
    /// children.
    void countInstances(std::span<NodeDescription* const> parentsFirst);
};

}  // namespace quadshot
