#include "core/text/bidi.h"

#include <algorithm>
#include <new>
#include <utility>

#include <fribidi.h>

namespace quadshot {

std::vector<TextRun> visualRuns(std::u32string_view line) {
    constexpr char32_t firstRightToLeft = 0x590;
    if (std::ranges::all_of(line, [](char32_t code) { return code < firstRightToLeft; })) return {{line}};

    const std::vector<FriBidiChar> codes(line.begin(), line.end());
    std::vector<FriBidiLevel> levels(codes.size());
    FriBidiParType direction = FRIBIDI_PAR_LTR;
    if (fribidi_log2vis(codes.data(), static_cast<FriBidiStrIndex>(codes.size()), &direction, nullptr, nullptr, nullptr,
                        levels.data()) == 0)
        throw std::bad_alloc();

    struct LevelRun {
        TextRun run;
        FriBidiLevel level;
    };
    std::vector<LevelRun> runs;
    for (std::size_t start = 0, end = 0; start < line.size(); start = end) {
        while (end < line.size() && levels[end] == levels[start]) ++end;
        runs.push_back({{line.substr(start, end - start), levels[start] % 2 != 0}, levels[start]});
    }
    // Rule L2, on whole runs: the shaper turns the characters within each.
    for (FriBidiLevel level = std::ranges::max(levels); level > 0; --level) {
        const auto isTurned = [&](const LevelRun& each) { return each.level >= level; };
        for (auto first = runs.begin(); first != runs.end();) {
            first = std::find_if(first, runs.end(), isTurned);
            const auto end = std::find_if_not(first, runs.end(), isTurned);
            std::reverse(std::exchange(first, end), end);
        }
    }
    std::vector<TextRun> ordered(runs.size());
    std::ranges::transform(runs, ordered.begin(), &LevelRun::run);
    return ordered;
}

}  // namespace quadshot
