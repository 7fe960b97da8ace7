#include "core/ui/assets.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot::ui {

AssetRef<FrameAsset> SizedImage::frame(const Rect& texels) const {
    if (!image.asset) return {nullptr, image.problem};
    return {std::make_shared<FrameAsset>(FrameAsset{.image = image.asset, .layout = FrameLayout::untrimmed(texels)}),
            image.problem};
}

std::string describeUnreadable(std::string_view what, const Path& file, const InputError& error) {
    const int line = error.location.position.line;
    return fmt::format("the {} {} cannot be read: {}{}", what, inQuotes(file.filename().string()),
                       line > 0 ? fmt::format("line {}: ", line) : "", error.what());
}

}  // namespace quadshot::ui
