#pragma once

#include <string_view>
#include <vector>

namespace quadshot {

/// Characters that run in one direction.
struct TextRun {
    std::u32string_view text;
    bool rightToLeft = false;
};

/// A line's runs from left to right, by the Unicode bidirectional algorithm. The paragraph runs left to right, as on a
/// browser's canvas. Within a run the characters keep the order in which they are typed.
std::vector<TextRun> visualRuns(std::u32string_view line);

}  // namespace quadshot
