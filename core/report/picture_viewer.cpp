#include "core/report/picture_viewer.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <future>
#include <optional>
#include <sstream>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/image/change_clusters.h"
#include "core/image/decode.h"
#include "core/image/encode.h"
#include "core/image/thumbnail.h"
#include "core/platform/background.h"
#include "core/platform/cpu.h"
#include "core/report/html_page.h"

namespace quadshot {
namespace {

/// This is enough for a viewer's buttons and rings.
constexpr std::size_t viewerMarkupBytes = 11'000;

/// This is a viewer for one frame.
class PictureViewer {
public:
    PictureViewer(const Pictures& pictures, VersionNames names) : label_(pictures.label) {
        addPane("expected", names.expected, pictures.expected);
        addPane("actual", names.actual, pictures.actual);
        addPane("difference", "Difference", pictures.difference);
        if (!pictures.difference.empty()) rings_ = findChangeClusters(panes_.back().image(), Pictures::maxClusters);
    }

    Html exact() const {
        return write([](const Pane& pane) { return placed(pane.file, PixelBox::of(pane.size), pane.caption); }, "");
    }

    /// Gives thumbnails, with the exact pixels laid over them around as many of the rings as there is room for.
    Html reduced(std::size_t maxBytes) const {
        const std::size_t markup =
            write([](const Pane&) { return Html(); }, "").size() + panes_.size() * imageMarkupBytes;
        const std::size_t paneBytes = (maxBytes - std::min(maxBytes, markup)) / panes_.size();
        return write([&](const Pane& pane) { return reduce(pane, paneBytes); }, "Reduced to keep the page small");
    }

    Html thumbnails(std::size_t maxBytes) const {
        constexpr int longestSide = 240;
        const std::size_t fileBytes = (maxBytes / 2 - std::min(maxBytes / 2, imageMarkupBytes)) / 4 * 3;
        Html images;
        for (const Pane& pane : panes_) {
            const bool isRepeat = &pane != panes_.data() && pane.file == panes_[0].file;
            if (pane.kind == "difference" || isRepeat) continue;
            const std::string file = encodeThumbnail(pane.image().cropped(aroundChanges(pane.size)),
                                                     {.longestSide = longestSide, .bytes = fileBytes});
            if (!file.empty())
                images += element(
                    "img.checker",
                    {{"alt", pane.caption}, {"title", pane.caption}, {"src", Html::ofMarkup(imageUrl(file))}}, {});
        }
        return images;
    }

private:
    static constexpr std::size_t imageMarkupBytes = 200;

    struct Pane {
        std::string_view kind;
        std::string_view caption;
        std::string_view file;
        Size size;
        mutable std::optional<Image> decoded{};

        const Image& image() const {
            if (!decoded) decoded = decodeImage({std::string(kind), std::string(file)});
            return *decoded;
        }
    };

    void addPane(std::string_view kind, std::string_view caption, const std::string& file) {
        if (file.empty()) return;
        std::istringstream stream(file);
        const Size size = readImageHeader(stream, label_).size;
        panes_.push_back({kind, caption, file, size});
        size_ = {std::max(size_.width, size.width), std::max(size_.height, size.height)};
    }

    /// The box holds all rings, and enough around them to know the screen by.
    PixelBox aroundChanges(Size size) const {
        PixelBox changed;
        for (const PixelBox& ring : rings_) changed = changed.unite(ring);
        if (changed.empty()) return PixelBox::of(size);
        const int least =
            std::max({changed.height() * 5 / 4, changed.width() * 5 / 6, std::min(size.width, size.height) / 3, 1});
        const int width = std::min(least * 3 / 2, size.width);
        const int height = std::min(least, size.height);
        const int left = std::clamp((changed.x0 + changed.x1 - width) / 2, 0, size.width - width);
        const int top = std::clamp((changed.y0 + changed.y1 - height) / 2, 0, size.height - height);
        return {left, top, left + width, top + height};
    }

    static std::string placeOf(const PixelBox& box) {
        return fmt::format("--left:{};--top:{};--across:{};--down:{}", box.x0, box.y0, box.width(), box.height());
    }

    static Html placed(std::string_view file, const PixelBox& box, std::string_view description) {
        if (file.empty()) return {};
        return element("img.placed.checker",
                       {{"alt", description},
                        {"style", placeOf(box)},
                        {"loading", "lazy"},
                        {"src", Html::ofMarkup(imageUrl(file))}},
                       {});
    }

    Html reduce(const Pane& pane, std::size_t maxBytes) const {
        constexpr int margin = 24;
        constexpr int largestCloseUp = 256;
        const PixelBox whole = PixelBox::of(pane.size);
        Html closeUps;
        for (const PixelBox& ring : rings_) {
            const PixelBox box =
                PixelBox{ring.x0 - margin, ring.y0 - margin, ring.x1 + margin, ring.y1 + margin}.intersect(whole);
            if (box.empty() || std::max(box.width(), box.height()) > largestCloseUp) continue;
            const Html closeUp = placed(encodePng(pane.image().cropped(box)), box, "");
            if (closeUps.size() + closeUp.size() <= maxBytes / 2) closeUps += closeUp;
        }
        const std::size_t fileBytes = (maxBytes - closeUps.size()) / 4 * 3;  // Base64 makes four bytes of three.
        // A game's screen takes that many bytes at about this size, so the first try mostly fits.
        const auto side = static_cast<int>(4 * std::sqrt(static_cast<double>(fileBytes)));
        return placed(encodeThumbnail(pane.image(), {.longestSide = side, .bytes = fileBytes}), whole, pane.caption) +
               closeUps;
    }

    Html toolbar() const {
        const auto button = [](std::string_view view, std::string_view text) {
            return element("button", {{"data-view", view}}, text);
        };
        Html views;
        if (panes_.size() > 1) {
            views = button("all", "Side by side") + button("slider", "Slider");
            for (const Pane& pane : panes_) views += button(pane.kind, pane.caption);
            views = element("div.segments", {{"role", "group"}, {"aria-label", "View"}}, views);
        }
        const Html next =
            rings_.empty() ? Html() : element("button.next-change", "Go to " + counted(rings_.size(), "change"));
        return element("div.bar.needs-script", views + zoomControls() + next);
    }

    template <typename Draw>
    Html write(Draw draw, std::string_view remark) const {
        Html rings;
        for (std::size_t i = 0; i < rings_.size(); ++i)
            rings += element("i.ring", {{"style", placeOf(rings_[i])}, {"data-number", std::to_string(i + 1)}}, {});
        Html figures;
        for (const Pane& pane : panes_) {
            const Html caption = Html(pane.caption) + " " +
                                 element("span.faint", fmt::format("{} × {}", pane.size.width, pane.size.height));
            figures += element(
                "figure", {{"data-pane", pane.kind}},
                element("figcaption", caption) + element("div.stage", element("div.sheet", draw(pane) + rings)));
        }
        constexpr int largestShownAsPixels = 256;
        const bool isSmall = std::max(size_.width, size_.height) <= largestShownAsPixels;
        const Html footer =
            element("code", shortened(label_)) + (remark.empty() ? Html() : element("span.badge.reduced", remark));
        return element(isSmall ? "div.viewer.small" : "div.viewer",
                       {{"style", fmt::format("--width:{};--height:{}", size_.width, size_.height)}},
                       toolbar() + element("div.panes", figures) + element("p.faint", footer));
    }

    std::string label_;
    std::vector<Pane> panes_;
    /// This is the size of the largest pane. All are shown at one scale.
    Size size_;
    std::vector<PixelBox> rings_;
};

std::size_t bytesOfExactViewer(const Pictures& pictures) {
    return (pictures.expected.size() + pictures.actual.size() + pictures.difference.size()) / 3 * 4 + viewerMarkupBytes;
}

/// Gives the bytes for each frame, from the first on. The others get none.
std::vector<std::size_t> shareOutBytes(std::span<const Pictures* const> frames, std::size_t maxBytes) {
    std::vector<std::size_t> shares;
    std::size_t needed = 0;
    for (const Pictures* frame : frames) {
        shares.push_back(bytesOfExactViewer(*frame));
        needed += shares.back();
    }
    if (needed <= maxBytes) return shares;

    // Two thirds of the room go to reduced pictures for all, and the rest makes the first ones exact.
    constexpr std::size_t minReducedBytes = 2 * viewerMarkupBytes;
    constexpr std::size_t maxReducedBytes = 200'000;
    shares.resize(std::min(shares.size(), maxBytes / minReducedBytes));
    if (shares.empty()) return shares;
    const std::size_t reduced = std::clamp(maxBytes / 3 * 2 / shares.size(), minReducedBytes, maxReducedBytes);
    std::size_t spare = maxBytes;
    for (const std::size_t exact : shares) spare -= std::min(exact, reduced);
    for (std::size_t& share : shares) {
        if (share <= reduced) continue;
        if (share - reduced <= spare) {
            spare -= share - reduced;
        } else {
            share = reduced;
        }
    }
    return shares;
}

ShownFrame writeViewerWithin(const Pictures& pictures, VersionNames names, std::size_t maxBytes,
                             std::size_t thumbnailBytes) {
    if (pictures.expected.empty() && pictures.actual.empty()) return {};
    try {
        const PictureViewer viewer(pictures, names);
        const Html html = bytesOfExactViewer(pictures) <= maxBytes ? viewer.exact() : viewer.reduced(maxBytes);
        return {html.size() <= maxBytes ? html : Html(), viewer.thumbnails(thumbnailBytes)};
    } catch (const InputError& error) {
        // The results of a shard may be damaged, and the rest of the report is still wanted.
        return {element("p.warned", "A picture cannot be shown: " + shortened(error.what()))};
    }
}

}  // namespace

std::vector<ShownFrame> writePictureViewers(std::span<const Pictures* const> frames, VersionNames names,
                                            std::size_t maxBytes) {
    constexpr std::size_t maxThumbnailBytes = 16'000;
    const std::size_t roomOfThumbnails = std::min(maxBytes / 8, frames.size() * maxThumbnailBytes);
    const std::vector<std::size_t> shares = shareOutBytes(frames, maxBytes - roomOfThumbnails);
    std::vector<ShownFrame> viewers(frames.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < shares.size(); i = next++)
            viewers[i] = writeViewerWithin(*frames[i], names, shares[i], roomOfThumbnails / shares.size());
    };
    // Each thread holds up to three decoded frames.
    constexpr std::size_t maxThreads = 8;
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i < std::min({shares.size(), std::size_t{usableCores()}, maxThreads}); ++i)
        helpers.push_back(inBackground(work));
    work();
    for (std::future<void>& helper : helpers) helper.get();
    return viewers;
}

Html writeDrawnThere(const Pictures& pictures, std::size_t maxBytes) {
    constexpr std::size_t maxNamed = 3;
    Html items;
    for (std::size_t i = 0; i < pictures.drawnThere.size(); ++i) {
        const std::vector<std::string>& paths = pictures.drawnThere[i];
        const std::string number = std::to_string(i + 1);
        FoldedLines folded;
        const std::array line{paths.empty() ? "nothing" : foldIntoLine("", maxNamed, paths, folded)};
        items += element("li", element("button.needs-script", {{"aria-label", "Go to change " + number}}, number) +
                                   element("b.no-script", number) +
                                   lineList(line, maxBytes / pictures.drawnThere.size(), folded));
    }
    const Html list = element("section.drawn-there", element("h3", "Drawn there") + element("ol", items));
    return items.empty() || list.size() > maxBytes ? Html() : list;
}

}  // namespace quadshot
