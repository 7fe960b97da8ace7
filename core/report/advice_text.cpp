#include "core/report/advice_text.h"

#include <algorithm>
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

std::string adviceNote(const std::string& note) {
    return fmt::format("{:23}{}\n", "", printable(note));
}

std::string describeStep(const Proposal& step, Lists lists) {
    if (lists == Lists::Short) return printable(step.text) + "\n";
    const std::string& words = step.wholeText.empty() ? step.text : step.wholeText;
    const std::vector<std::string> images = imagesPackedBy(step);
    const auto isNamed = [&](const std::string& image) { return words.find(image) != std::string::npos; };
    return printable(words) + "\n" +
           (std::ranges::all_of(images, isNamed) ? "" : adviceNote("images: " + joined(images, ", ")));
}

/// The piece that saves most may need a script, and then the plan also says how far the editor alone gets.
std::string pointToEditorAdvice(std::span<const Advice> advice) {
    if (advice[0].isInPlan || !advice[0].isForEditor() || advice[largestSavingFirst(advice)[0]].isForEditor())
        return "";
    return fmt::format("with no script, piece 1 at the end leaves {}\n", counted(advice[0].drawCalls, "draw call"));
}

}  // namespace

std::string commandForAdvice(std::span<const Advice> advice, std::size_t index, std::string_view fixCommand) {
    return advice[index].fix && !fixCommand.empty() ? fmt::format("{} --advice {}", fixCommand, index + 1) : "";
}

AdviceText writeAdvice(std::span<const Advice> advice, std::string_view fixCommand, Lists lists) {
    if (advice.empty()) return {"\nno advice: none of the changes that were tried saves a draw call\n", ""};
    std::set<std::string> saidBefore;
    const auto describePiece = [&](std::size_t index) {
        const Advice& piece = advice[index];
        std::string rows = fmt::format("{:3} {:6} {:8}  {}", index + 1, piece.saving, piece.drawCalls,
                                       describeStep(piece.steps[0], lists));
        for (const Proposal& step : std::span(piece.steps).subspan(1))
            rows += fmt::format("{:21}and {}", "", describeStep(step, lists));
        rows += adviceNote(describeRisk(piece));
        for (const std::string& caveat : piece.caveats()) {
            if (saidBefore.insert(caveat).second) rows += adviceNote("note: " + caveat);
        }
        if (const std::string command = commandForAdvice(advice, index, fixCommand); !command.empty())
            rows +=
                adviceNote("to do this in " + joined(piece.filesToChange(), ", ") + ":") + adviceNote("  " + command);
        return rows;
    };
    AdviceText text{"\n  #  saves   leaves  plan\n", ""};
    for (const std::size_t index : largestSavingFirst(advice)) {
        if (advice[index].isInPlan) text.plan += describePiece(index);
    }
    text.plan += pointToEditorAdvice(advice);
    for (std::size_t index = 0; index < advice.size(); ++index) {
        if (!advice[index].isInPlan) text.others += describePiece(index);
    }
    if (!text.others.empty()) text.others.insert(0, "\n  #  saves   leaves  other advice\n");
    return text;
}

}  // namespace quadshot
