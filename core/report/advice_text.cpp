#include "core/report/advice_text.h"

#include <set>

#include <fmt/format.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

std::string describeDifference(const ImageDifference& difference) {
    return fmt::format("{}, by up to {}", counted(difference.pixels, "pixel"),
                       counted(static_cast<std::size_t>(difference.largest), "level"));
}

std::string describeRisk(const Advice& advice) {
    std::string text = advice.risks.empty() ? "the picture cannot change"
                                            : "the picture could change: " + joined(advice.riskTexts(), "; ");
    if (!advice.difference) return text;
    if (advice.difference->pixels == 0) return text + " (verified: no pixel does)";
    return text + " (verified: " + describeDifference(*advice.difference) + ")";
}

}  // namespace

std::string writeAdvice(std::span<const Advice> advice, Lists lists) {
    if (advice.empty()) return "\nno advice: none of the changes that were tried saves a draw call\n";
    std::string text = "\n  #  saves   leaves  advice\n";
    const auto addNote = [&](const std::string& note) { text += fmt::format("{:23}{}\n", "", printable(note)); };
    const auto wordsOf = [&](const Proposal& step) {
        return printable(lists == Lists::Whole && !step.wholeText.empty() ? step.wholeText : step.text);
    };
    std::set<std::string> saidBefore;
    std::size_t number = 0;
    for (const Advice& piece : advice) {
        ++number;
        text += fmt::format("{:3} {:6} {:8}  {}\n", number, piece.saving, piece.drawCalls, wordsOf(piece.steps[0]));
        for (const Proposal& step : std::span(piece.steps).subspan(1))
            text += fmt::format("{:21}and {}\n", "", wordsOf(step));
        addNote(describeRisk(piece));
        for (const std::string& caveat : piece.caveats()) {
            if (!saidBefore.contains(caveat)) addNote("note: " + caveat);
            saidBefore.insert(caveat);
        }
        if (piece.fix)
            addNote(
                fmt::format("`quadshot fix --advice {}` does this in {}", number, joined(piece.filesToChange(), ", ")));
    }
    return text;
}

std::string writeFixSummary(const LoadedScene& scene, const Advice& advice, FixState state) {
    const std::string name = printable(scene.description.file);
    const std::string_view platform = scene.description.platform;
    const std::string clause = platform.empty() ? "" : fmt::format("; counted for {}", platform);
    if (!advice.fix) {
        return fmt::format("{}: {}; nothing to fix that keeps the picture{}\n", name,
                           counted(advice.drawCalls, "draw call"), clause);
    }
    const ImageDifference& difference = advice.difference.value();
    std::string text = fmt::format(
        "{}: {} -> {}; {}{}\n", name, advice.drawCalls + advice.saving, counted(advice.drawCalls, "draw call"),
        difference.pixels == 0 ? "no pixel changes" : "the picture changes in " + describeDifference(difference),
        clause);
    for (const Proposal& step : advice.steps) text += "  " + printable(step.text) + "\n";
    for (const std::string& caveat : advice.caveats()) text += "  note: " + printable(caveat) + "\n";
    for (const std::string& file : advice.filesToChange())
        text += (state == FixState::Saved ? "wrote " : "would write ") + printable(file) + "\n";
    return text;
}

}  // namespace quadshot
