#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/assets/builtin_art.h"
#include "core/assets/sprite_sheet.h"
#include "core/draw/blend.h"
#include "core/draw/texture.h"
#include "core/image/texture_compression.h"
#include "core/scene/effect/effect_file.h"
#include "core/scene/nodes/creator_tile_layer/creator_tiles.h"
#include "core/scene/packed_page.h"
#include "core/text/paged_font.h"
#include "core/ui/origin.h"

namespace quadshot::ui {

/// This is an image file with the project's settings for it, or a stand-in for the editor's own art.
struct ImageAsset {
    Path file{};
    const BuiltinArt* standIn = nullptr;
    Filter filter = Filter::Linear;
    bool repeats = false;
    bool premultiplied = false;
    bool packable = true;
    /// The editor does this to the pixels on import.
    bool bleedsColor = false;
    bool flipsVertically = false;
    /// The image's sheet asks the engine to reduce it to this format.
    std::optional<PixelFormat> pixelFormat{};
    /// This says where a build puts its sprite frames. The pages list no frames themselves.
    std::vector<std::pair<std::shared_ptr<const PackedPage>, PackedFrame>> packedFrames{};
    /// This says where the image is set not to be packable, if nothing else keeps it out of the dynamic atlas.
    std::optional<FilePosition> unpackableAt{};
    CompressionByPlatform compression{};
    /// With this, the file is no image, but stands for a texture that cameras draw into.
    std::optional<Size> targetSize{};
};

struct FrameAsset {
    std::shared_ptr<const ImageAsset> image;
    FrameLayout layout;
    /// These are the 9-slice borders, from the trimmed picture's edges.
    Vec2 topLeftCaps{};
    Vec2 bottomRightCaps{};
    bool packable = true;
    /// This says where the frame is set not to be packable.
    std::optional<FilePosition> unpackableAt{};
    glm::bvec2 flipped{false};
};

struct FontAsset {
    enum class Kind : std::uint8_t { TrueType, Bitmap, CharMap };

    Kind kind;
    Path file;
    /// It is null for a TrueType font, and for a bitmap font that is left to name its own.
    std::shared_ptr<const ImageAsset> image{};
    CharMap charMap{};
    bool packable = true;
    /// This says where the font is set not to be packable.
    std::optional<FilePosition> unpackableAt{};

    /// A font that comes with the editor has no file, and is looked for among the installed ones.
    struct Installed {
        std::string_view family;
        bool bold = false;
        bool italic = false;
    };
    std::optional<Installed> installed{};
};

/// These are the files of a Spine skeleton or of a DragonBones armature. Only the atlas has been opened.
struct SkeletonAsset {
    Path file;
    Path atlasFile{};
    /// There is one image for each page of the atlas.
    std::vector<std::shared_ptr<const ImageAsset>> pages{};
    float scale = 1;
};

struct AssetName {
    /// Users see this name: "coin.png", or "ui.plist#ok" for a frame of an atlas.
    std::string shown;
    /// It stays the same when the file is renamed.
    std::string uuid;
};

/// This is what a reference in a file leads to. With no asset and no problem, nothing was referred to.
template <typename Asset>
struct AssetRef {
    std::shared_ptr<const Asset> asset{};
    std::optional<Problem> problem{};
    std::shared_ptr<const AssetName> name{};

    bool isSet() const { return asset || problem; }
    /// Converts to void, for code that handles assets of any kind, and from void back to what it was.
    template <typename Other>
    AssetRef<Other> as() const {
        return {std::static_pointer_cast<const Other>(asset), problem, name};
    }
};

/// A skeleton and an armature are both a SkeletonAsset. Each of the others has a type of its name.
enum class AssetKind : std::uint8_t { Frame, Font, Material, Atlas, Skeleton, Armature, TileMap };

/// This is what a material makes of its effect.
struct EffectUse {
    struct Pass {
        Defines defines{};
        Uniforms numbers{};
        std::map<std::string, AssetRef<ImageAsset>> images{};
        PassState state{};
        Uniforms uniforms{};
    };

    Path file;
    std::size_t technique = 0;
    std::vector<Pass> passes{};
    ShaderDialect dialect = ShaderDialect::Creator2;

    /// Tells whether a material sets this macro in the first pass.
    bool sets(const std::string& macro) const;
    /// Tells whether it is Creator 3's sprite effect, with no more changed than our own sprite programs can show.
    bool drawsAsSprite() const;
};

/// This is a material other than the one that sprites have by default.
struct MaterialAsset {
    /// Reports show the name, or its longer form when two materials have one name.
    std::string name;
    std::string fullName;
    /// Materials batch together if this is equal. It is empty for the built-in ones that sprites have by default.
    std::string batchKey;
    bool grey = false;
    /// If it has one, the renderer's own is ignored.
    std::optional<Blend> blend{};
    /// In Creator 2, it decides what batches together if it can be run.
    std::optional<EffectUse> effect{};
};

/// Gives a message such as `the image "a.png" cannot be read: ...`.
std::string describeUnreadable(std::string_view what, const Path& file, const InputError& error);

/// This is an image that is used whole, with its size in texels.
struct SizedImage {
    AssetRef<ImageAsset> image;
    Size size;
    /// Its sprite frame is trimmed to this rectangle, in an engine whose tile maps go by that frame.
    std::optional<Rect> trim{};

    /// It has the image's problem, if there is one.
    AssetRef<FrameAsset> frame(const Rect& texels) const;
    AssetRef<FrameAsset> wholeFrame() const { return frame({0, 0, size.vector().x, size.vector().y}); }
};

struct TileMapAsset {
    Path file;
    std::shared_ptr<const TileMap> map;
    /// This holds each image that the map's layers and objects show.
    std::map<MapImage, SizedImage> images;
};

struct AtlasAsset {
    /// The key is a frame's name, without an extension.
    std::map<std::string, AssetRef<FrameAsset>> frames;
};

}  // namespace quadshot::ui
