#include "core/assets/image_asset.h"

#include <mutex>
#include <sstream>

#include <fmt/core.h>

#include "core/image/decode.h"
#include "core/image/stand_in.h"

namespace quadshot {
namespace {

Image pixelsOrStandIn(const Source& source, const ImageHeader& header) {
    return header.undecodedCompression.empty() ? decodeImage(source) : standInForTexture(source, header.size);
}

void convertPixels(Image& image, Alpha alpha, PixelFormat format) {
    if (format == PixelFormat::Rgba8888) return;
    // An image without alpha gives its grey as alpha (Cocos2d-x, Texture2D::convertRGB888ToA8).
    const bool greyBecomesAlpha = format == PixelFormat::A8 && alpha == Alpha::None;
    for (Color& pixel : image.pixels()) {
        if (greyBecomesAlpha) pixel.a = reduced(pixel, PixelFormat::I8).r;
        pixel = reduced(pixel, format);
    }
}

Image inForm(Image image, const ImageHeader& header, const TextureForm& form) {
    const bool isPremultiplied = header.alpha == Alpha::Premultiplied;
    if (form.premultiplied && !isPremultiplied) image.premultiply();
    // A browser gives straight alpha for an image, but a GPU texture is uploaded as it is.
    if (!form.premultiplied && isPremultiplied && !header.gpuBytes) image.unpremultiply();
    if (form.pixelFormat && header.isConvertible) convertPixels(image, header.alpha, *form.pixelFormat);
    image = upright(std::move(image), form.upright ? header.orientation : Orientation::TopLeft);
    if (form.flipped) image.flipRows();
    if (form.bled) image.bleedColor();
    return image;
}

/// Several threads may decode, but a FileSystem is for one at a time.
Source readInTurn(const FileSystem& files, const Path& path) {
    static std::mutex turn;
    const std::scoped_lock lock(turn);
    return files.read(path);
}

}  // namespace

ImageAsset ImageAsset::fromFile(const std::shared_ptr<const FileSystem>& files, const Path& path) {
    std::error_code error;
    const std::unique_ptr<std::istream> stream = files->open(path, error);
    if (!stream) throw InputError({path.string()}, "cannot read the image: " + error.message());
    const ImageHeader header = readImageHeader(*stream, path.string());
    ImageAsset image(header, [files, path, header] { return pixelsOrStandIn(readInTurn(*files, path), header); });
    image.file_ = path.string();
    return image;
}

ImageAsset ImageAsset::fromBytes(const Source& source) {
    std::istringstream stream(source.bytes);
    const ImageHeader header = readImageHeader(stream, source.file);
    return {header, [source, header] { return pixelsOrStandIn(source, header); }};
}

Size ImageAsset::size(const TextureForm& form) const {
    return form.upright ? uprightSize(header_.size, header_.orientation) : header_.size;
}

std::optional<std::size_t> ImageAsset::gpuBytes(const TextureForm& form) const {
    if (form.pixelFormat && header_.isConvertible) return header_.size.area() * bytesPerPixel(*form.pixelFormat);
    return header_.gpuBytes;
}

std::shared_ptr<const Bitmap> ImageAsset::bitmap(const TextureForm& form) const {
    for (const auto& [madeFor, bitmap] : bitmaps_) {
        if (madeFor == form) return bitmap;
    }
    const auto make = [decode = decode_, header = header_, form] { return inForm(decode(), header, form); };
    std::function<Bitmap::Recipe()> recipe;
    if (!file_.empty()) {
        recipe = [file = file_, form] {
            const auto& [premultiplied, upright, pixelFormat, flipped, bled] = form;
            const int format = pixelFormat ? static_cast<int>(*pixelFormat) : -1;
            return Bitmap::Recipe{
                fmt::format("decode {} {} {} {} {} {}", premultiplied, upright, format, flipped, bled, file)};
        };
    }
    return bitmaps_.emplace_back(form, std::make_shared<Bitmap>(make, recipe)).second;
}

}  // namespace quadshot
