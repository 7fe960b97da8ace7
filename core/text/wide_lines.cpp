#include "core/text/wide_lines.h"

#include <algorithm>

#include "core/text/canvas_wrap.h"

namespace quadshot {
namespace {

/// The cutter moves a window along the line. Each part starts out as long as the one before, and grows or shrinks to
/// fit.
class WideLineCutter {
public:
    WideLineCutter(std::u32string_view line, float room, const EngineProfile::Text& rules,
                   const std::function<float(std::u32string_view)>& widthOf)
        : line_(line), room_(room), rules_(rules), widthOf_(widthOf), end_(line.size() / 2) {}

    std::vector<std::u32string_view> cut() {
        while (end_ > 1 && widthOf_(part()) > room_) end_ /= 2;
        std::vector<std::u32string_view> parts;
        while (steps_ > 0 && start_ < line_.size()) {
            fit();
            const std::size_t length = parts.emplace_back(part()).size();
            start_ = end_;
            end_ += length;
            --steps_;
            if (!isRestNarrow() || widthOf_(part()) >= room_) continue;
            parts.push_back(part());
            if (!rest().empty()) parts.push_back(rest());
            break;
        }
        return parts;
    }

private:
    std::u32string_view part() const { return line_.substr(std::min(start_, line_.size()), end_ - start_); }
    std::u32string_view rest() const { return line_.substr(std::min(end_, line_.size())); }

    /// The start of a very long rest is enough to tell, so that the time does not grow with the square of its length.
    bool isRestNarrow() const {
        return widthOf_(rest().substr(0, static_cast<std::size_t>(widestTextTexture))) < widestTextTexture;
    }

    void fit() {
        for (; steps_ > 0 && widthOf_(part()) < room_; --steps_) ++end_;
        for (; steps_ > 0 && part().size() >= 2 && widthOf_(part()) > room_; --steps_) --end_;
        // The last word goes down even if it is whole.
        const std::u32string_view fitted = part();
        if (const std::size_t word = lastWordStart(fitted, rules_); word > 0) end_ -= fitted.size() - word;
    }

    std::u32string_view line_;
    float room_;
    const EngineProfile::Text& rules_;
    const std::function<float(std::u32string_view)>& widthOf_;
    std::size_t start_ = 0;
    std::size_t end_;
    int steps_ = 1000;
};

}  // namespace

std::vector<std::u32string_view> cutWideLine(std::u32string_view line, float maxWidth, const EngineProfile::Text& rules,
                                             const std::function<float(std::u32string_view)>& widthOf) {
    if (widthOf(line) < widestTextTexture) return {line};
    return WideLineCutter(line, maxWidth > 0 ? maxWidth : widestTextTexture - 0.1F, rules, widthOf).cut();
}

}  // namespace quadshot
