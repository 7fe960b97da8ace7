#pragma once

#include <set>

#include "core/assets/asset_store.h"
#include "core/assets/builtin_art.h"
#include "core/assets/embedded_image.h"
#include "core/assets/font_families.h"
#include "core/base/fields.h"
#include "core/scene/scene_description.h"
#include "core/text/paged_font.h"

namespace quadshot {

/// Turns the names that one scene uses into its textures, frames and fonts. An image is one texture, however it is
/// spelt.
class SceneAssets {
public:
    /// Names are relative to `folder`.
    SceneAssets(SceneDescription& scene, Path folder, AssetStore& store, Diagnostics& diagnostics, FontFamilies fonts)
        : scene_(scene),
          folder_(std::move(folder)),
          store_(store),
          diagnostics_(diagnostics),
          fontFamilies_(std::move(fonts)) {}

    const SceneDescription& scene() const { return scene_; }
    /// Hands the scene over. The textures and fonts that it has can still be looked up while it lasts.
    SceneDescription takeScene();
    AssetStore& store() const { return store_; }
    Diagnostics& diagnostics() const { return diagnostics_; }
    const Path& locate(const Value& name);

    template <typename T>
    std::shared_ptr<const T> read(const Value& name, T (*reader)(const Source&, Diagnostics&)) {
        return store_.read(locate(name), reader, diagnostics_);
    }

    /// The name is a file's, or "builtin:NAME" for a stand-in of the Creator editor's art, or "target:NAME" for a
    /// camera's target.
    Texture& texture(const Value& name);
    /// Gives a target that the document's "textures" has given a size.
    Texture& targetTexture(const Value& name);
    /// Gives the camera's target that an editor's file stands for.
    Texture& targetTextureAt(const Path& path, Size size);
    Texture& textureAt(const Path& path);
    Texture& standIn(const BuiltinArt& art);
    /// Gives an image that the file `owner` names, relative to itself.
    Texture& textureBeside(const Path& owner, std::string_view name);
    /// Gives an image that lies inside the file `owner`.
    Texture& embeddedTexture(const Path& owner, const EmbeddedImage& image);
    PackedPage& add(PackedPage page, const SourceLocation& location);
    Texture& add(Texture texture, const SourceLocation& location);
    /// Applies an entry of the document's "textures".
    void configureTexture(const std::string& name, const Value& settings);

    /// Overrides the engine's choice, for a texture that came from a file.
    void setPremultiplied(Texture& texture, bool premultiplied);
    /// The texture must have come from a file.
    void setPixelFormat(Texture& texture, PixelFormat format);
    /// The texture must have come from a file. Compression keeps it out of the dynamic atlas.
    void setCompression(Texture& texture, const TextureCompression& compression);
    void setImportSteps(Texture& texture, ImportSteps steps);
    /// As in the engine, the filter belongs to the texture, and so to all that use it.
    void setFilter(const Texture& texture, Filter filter) { editable_.at(&texture)->filter = filter; }

    /// Adds the other sheets of its multipack too.
    void addAtlas(const Value& name);
    /// After an atlas could not be read, a frame that is not found may well be in it.
    void expectMissingFrames() { expectsMissingFrames_ = true; }
    const SpriteFrame& frame(const Value& name) const;
    const SpriteFrame& keep(const SpriteFrame& frame) { return scene_.frames.emplace_back(frame); }
    PagedFont bitmapFont(const Path& path);
    /// Gives the font with another image than the one that it names.
    PagedFont bitmapFont(const Path& path, const Texture& page);
    std::shared_ptr<const FontFace> face(const Value& name) { return use(store_.font(locate(name))); }
    /// Records the font as one that the scene is painted with.
    std::shared_ptr<const FontFace> use(std::shared_ptr<const FontFace> font) {
        return *scene_.fonts.insert(std::move(font)).first;
    }
    const FontFamilies& fontFamilies() const { return fontFamilies_; }

    /// Counts geometry that a short description stands for, so that too much is refused before it is made.
    void countVertices(std::size_t count, const std::function<SourceLocation()>& location);
    void countVertices(std::size_t count, const Value& at) {
        countVertices(count, [&] { return at.location(); });
    }

private:
    /// Gives the texture the image's pixels, in the form that the engine and the source's settings ask for.
    void loadInto(Texture& texture, const ImageAsset& image, const ImageSource& source) const;
    /// Gives what reports show: the file's name, or its path if that name is taken.
    std::string takeName(const Path& path);
    Texture& addTarget(const std::string& name, Size size, const SourceLocation& location);
    void addPage(const SheetPage& page, const Path& sheet, const Value& namedAt);
    Texture& addImage(const std::string& key, const std::string& name, const ImageAsset& image);

    SceneDescription& scene_;
    Path folder_;
    AssetStore& store_;
    Diagnostics& diagnostics_;
    FontFamilies fontFamilies_;
    std::map<std::string, Path> located_;
    std::map<Path, Texture*> bySpelling_;
    std::map<std::string, Texture*> byIdentity_;
    std::map<Path, Texture*> targets_;
    std::map<const Texture*, Texture*> editable_;
    std::set<std::string> textureNames_;
    /// A later sheet cannot change the pixel format of these textures, as the engine has them in its cache.
    std::set<const Texture*> settledFormats_;
    std::map<std::string, const SpriteFrame*> frames_;
    std::set<Path> addedSheets_;
    std::vector<std::string> atlasNames_;
    std::map<Path, PagedFont> bitmapFonts_;
    double textureBytes_ = 0;
    double pageBytes_ = 0;
    double vertices_ = 0;
    bool expectsMissingFrames_ = false;
};

/// Warns if the frame reaches outside its image.
void checkFrameBounds(const SpriteFrame& frame, const std::function<SourceLocation()>& location,
                      Diagnostics& diagnostics);

}  // namespace quadshot
