#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/source.h"
#include "core/image/image_header.h"
#include "core/image/pixel_format.h"
#include "core/platform/file_system.h"

namespace quadshot {

/// This says what is done to an image as it becomes a texture.
struct TextureForm {
    bool premultiplied = false;
    /// The image is turned as its EXIF orientation says.
    bool upright = false;
    /// This is absent if the image is not converted.
    std::optional<PixelFormat> pixelFormat{};
    /// These two are an editor's steps on import, and come last.
    bool flipped = false;
    bool bled = false;

    bool operator==(const TextureForm&) const = default;
};

/// This is an image whose header has been read. Each form of it is decoded on first use.
class ImageAsset {
public:
    /// `decode` gives the pixels as they are stored.
    ImageAsset(const ImageHeader& header, std::function<Image()> decode)
        : header_(header), decode_(std::move(decode)) {}

    /// Both give a stand-in for the pixels of a texture that cannot be decoded.
    static ImageAsset fromFile(const std::shared_ptr<const FileSystem>& files, const Path& path);
    static ImageAsset fromBytes(const Source& source);

    const ImageHeader& header() const { return header_; }
    Size size(const TextureForm& form) const;
    /// Gives nothing if the texture takes the usual four bytes for a pixel.
    std::optional<std::size_t> gpuBytes(const TextureForm& form) const;
    std::shared_ptr<const Bitmap> bitmap(const TextureForm& form) const;

private:
    ImageHeader header_;
    std::function<Image()> decode_;
    /// It is empty if the image has no file of its own.
    std::string file_;
    mutable std::vector<std::pair<TextureForm, std::shared_ptr<const Bitmap>>> bitmaps_;
};

}  // namespace quadshot
