#include "core/report/film_player.h"

#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

Html reelOf(const Film& film, std::string_view caption, std::string Film::Still::*file) {
    Html images;
    for (const Film::Still& still : film.stills) {
        if ((still.*file).empty()) continue;
        images += element("img",
                          {{"alt", caption},
                           {"hidden", ""},
                           {"decoding", "sync"},
                           {"data-frame", std::to_string(still.frame)},
                           {"src", Html::ofMarkup(imageUrl(still.*file))}},
                          {});
    }
    return element("figure", element("figcaption", caption) + element("div.stage", images));
}

}  // namespace

Html writeFilmPlayer(const Film& film) {
    if (film.stills.empty()) return {};
    std::vector<std::string> frames;
    std::vector<std::string> differing;
    for (const Film::Still& still : film.stills) {
        frames.push_back(std::to_string(still.frame));
        if (still.differs) differing.push_back(frames.back());
    }
    const Html controls = element("button.play", "Play") +
                          element("input", {{"type", "range"}, {"aria-label", "Frame"}}, {}) +
                          element("span.position.faint", {});
    const Html reels = reelOf(film, "Before", &Film::Still::expected) + reelOf(film, "After", &Film::Still::actual);
    return element("div.film.needs-script",
                   {{"role", "group"},
                    {"aria-label", "The clips, before and after"},
                    {"style", fmt::format("--width:{};--height:{}", film.size.width, film.size.height)},
                    {"data-fps", fmt::format("{}", film.fps)},
                    {"data-frames", joined(frames, ",")},
                    {"data-differing", joined(differing, ",")},
                    {"data-most-changed", std::to_string(film.mostChangedFrame)}},
                   element("div.bar", controls) + element("div.panes", reels));
}

}  // namespace quadshot
