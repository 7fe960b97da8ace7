#include "core/report/unified_diff.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include <fmt/core.h>

namespace quadshot {
namespace {

struct DiffLine {
    /// ' ', '-' or '+'.
    char mark;
    /// With its line end, if it has one.
    std::string_view text;
};

std::vector<std::string_view> linesWithEnds(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

/// The lines that the two have in common at their start and at their end count as unchanged.
void addChangedLines(std::vector<DiffLine>& lines, std::string_view before, std::string_view after) {
    const std::vector<std::string_view> old = linesWithEnds(before);
    const std::vector<std::string_view> now = linesWithEnds(after);
    const auto [oldStart, nowStart] = std::ranges::mismatch(old, now);
    const auto [oldEnd, nowEnd] = std::mismatch(old.rbegin(), std::make_reverse_iterator(oldStart), now.rbegin(),
                                                std::make_reverse_iterator(nowStart));
    const auto add = [&](char mark, auto first, auto end) {
        std::for_each(first, end, [&](std::string_view line) { lines.push_back({mark, line}); });
    };
    add(' ', old.begin(), oldStart);
    add('-', oldStart, oldEnd.base());
    add('+', nowStart, nowEnd.base());
    add(' ', oldEnd.base(), old.end());
}

std::vector<DiffLine> markLines(const EditedText& text) {
    const std::string_view before = text.before();
    const std::string_view after = text.after();
    std::vector<DiffLine> lines;
    std::size_t doneBefore = 0;
    std::size_t doneAfter = 0;
    for (const EditedText::KeptRange& range : text.kept()) {
        // The lines between its first and its last line end are whole in both texts.
        const std::string_view kept = before.substr(range.before, range.length);
        const std::size_t start = kept.find('\n') + 1;
        const std::size_t end = kept.rfind('\n') + 1;
        if (start == 0) continue;
        addChangedLines(lines, before.substr(doneBefore, range.before + start - doneBefore),
                        after.substr(doneAfter, range.after + start - doneAfter));
        for (const std::string_view line : linesWithEnds(kept.substr(start, end - start))) lines.push_back({' ', line});
        doneBefore = range.before + end;
        doneAfter = range.after + end;
    }
    addChangedLines(lines, before.substr(doneBefore), after.substr(doneAfter));
    return lines;
}

/// The lines of each text that have been passed.
struct LineCounts {
    std::size_t before = 0;
    std::size_t after = 0;

    void pass(std::span<const DiffLine> lines) {
        for (const DiffLine& line : lines) {
            before += line.mark != '+' ? 1 : 0;
            after += line.mark != '-' ? 1 : 0;
        }
    }
};

std::string writeHunk(std::span<const DiffLine> lines, LineCounts above) {
    LineCounts own;
    own.pass(lines);
    // An empty range goes by the line before it.
    std::string text = fmt::format("@@ -{},{} +{},{} @@\n", above.before + (own.before > 0 ? 1 : 0), own.before,
                                   above.after + (own.after > 0 ? 1 : 0), own.after);
    for (const DiffLine& line : lines) {
        text.append(1, line.mark).append(line.text);
        if (!line.text.ends_with('\n')) text += "\n\\ No newline at end of file\n";
    }
    return text;
}

std::string writeHunks(std::span<const DiffLine> lines) {
    constexpr std::size_t context = 3;
    std::string text;
    LineCounts above;
    std::size_t done = 0;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (lines[at].mark == ' ') continue;
        const std::size_t first = at - std::min(at, context);
        for (std::size_t next = at; next < lines.size() && next <= at + 2 * context + 1; ++next) {
            if (lines[next].mark != ' ') at = next;
        }
        above.pass(lines.subspan(done, first - done));
        done = first;
        text += writeHunk(lines.subspan(first, std::min(at + context + 1, lines.size()) - first), above);
    }
    return text;
}

/// As git writes it: in quotes if it has a character that would end the name or the line.
std::string nameInDiff(const std::string& name) {
    std::string escaped;
    for (const char c : name) {
        const auto byte = static_cast<unsigned char>(c);
        const bool isPlain = byte >= ' ' && byte != 0x7F && c != '"' && c != '\\';
        escaped += isPlain ? std::string(1, c) : fmt::format("\\{:03o}", byte);
    }
    if (escaped != name) return '"' + escaped + '"';
    return name.find(' ') == std::string::npos ? name : name + '\t';
}

}  // namespace

std::string writeUnifiedDiff(const EditedFiles& files) {
    std::string diff;
    for (const auto& [path, file] : files.edited()) {
        const std::string name = path.lexically_relative(files.realPath(".")).generic_string();
        diff += fmt::format("--- {}\n+++ {}\n", file.isNew ? "/dev/null" : nameInDiff("a/" + name),
                            nameInDiff("b/" + name));
        diff += writeHunks(markLines(file.text));
    }
    return diff;
}

}  // namespace quadshot
