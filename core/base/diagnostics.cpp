#include "core/base/diagnostics.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/invariant.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

constexpr int maxOfOneKind = 20;

}  // namespace

std::string_view nameOf(Severity severity) {
    switch (severity) {
        case Severity::Note: return "note";
        case Severity::Warning: return "warning";
        default: return "error";
    }
}

std::string_view nameOf(Warning kind) {
    const auto entry = std::ranges::find(warningNames, kind, &std::pair<std::string_view, Warning>::second);
    QUADSHOT_ASSERT(entry != warningNames.end());
    return entry->first;
}

std::string describe(const Diagnostic& diagnostic) {
    const SourceLocation& location = diagnostic.location;
    std::string text = location.file.empty() ? "quadshot" : printable(location.file);
    if (location.position.line > 0) text += fmt::format(":{}", location.position.line);
    if (location.position.column > 0) text += fmt::format(":{}", location.position.column);
    text += fmt::format(": {}: ", nameOf(diagnostic.severity));
    if (!location.nodePath.empty()) text += printable(shortened(location.nodePath)) + ": ";
    text += printable(diagnostic.message);
    return diagnostic.kind ? fmt::format("{} [{}]", text, nameOf(*diagnostic.kind)) : text;
}

InputError::InputError(const std::vector<Diagnostic>& errors)
    : std::runtime_error(errors.at(0).message),
      location(errors[0].location),
      kind(errors[0].kind),
      further(errors.begin() + 1, errors.end()) {}

void Diagnostics::warn(Warning kind, SourceLocation location, std::string message) {
    add(kind, {Severity::Warning, std::move(location), std::move(message), kind});
}

void Diagnostics::note(Warning kind, SourceLocation location, std::string message) {
    add(kind, {Severity::Note, std::move(location), std::move(message), kind});
}

bool Diagnostics::wants(Warning kind) const {
    return hasRoomFor(kind, Severity::Warning) && levelOf(kind) != WarningLevel::Off;
}

void Diagnostics::absorb(const Diagnostics& other) {
    for (const Entry& entry : other.entries_) add(entry.kind, entry.diagnostic);
}

bool Diagnostics::has(Warning kind) const {
    return counts_.contains({kind, Severity::Warning}) || counts_.contains({kind, Severity::Note});
}

bool Diagnostics::hasErrors() const {
    return std::ranges::any_of(entries_, [&](const Entry& entry) {
        const std::optional<Diagnostic> diagnostic = judged(entry);
        return diagnostic && diagnostic->severity == Severity::Error;
    });
}

std::vector<Diagnostic> Diagnostics::takeNew() {
    std::vector<Diagnostic> fresh;
    for (; taken_ < entries_.size(); ++taken_) {
        if (std::optional<Diagnostic> diagnostic = judged(entries_[taken_])) fresh.push_back(std::move(*diagnostic));
    }
    return fresh;
}

void Diagnostics::add(Warning kind, Diagnostic diagnostic) {
    const auto repeats = [&](const Entry& entry) {
        const Diagnostic& old = entry.diagnostic;
        return entry.kind == kind && old.message == diagnostic.message &&
               old.location.file == diagnostic.location.file && old.location.position == diagnostic.location.position;
    };
    if (!hasRoomFor(kind, diagnostic.severity) || std::ranges::any_of(entries_, repeats)) return;
    const int count = ++counts_[{kind, diagnostic.severity}];
    entries_.push_back({.kind = kind, .diagnostic = std::move(diagnostic), .reachesCap = count > maxOfOneKind});
}

bool Diagnostics::hasRoomFor(Warning kind, Severity severity) const {
    const auto count = counts_.find({kind, severity});
    return count == counts_.end() || count->second <= maxOfOneKind;
}

std::optional<WarningLevel> Diagnostics::levelOf(Warning kind) const {
    const auto level = levels_.find(kind);
    return level != levels_.end() ? std::optional(level->second) : std::nullopt;
}

std::optional<Diagnostic> Diagnostics::judged(const Entry& entry) const {
    const std::optional<WarningLevel> level = levelOf(entry.kind);
    if (level == WarningLevel::Off) return std::nullopt;
    Diagnostic diagnostic = entry.diagnostic;
    if (entry.reachesCap) diagnostic.message += " (further ones of this kind are not shown)";
    if (level == WarningLevel::Warn) diagnostic.severity = Severity::Warning;
    if (level == WarningLevel::Error) {
        diagnostic.severity = Severity::Error;
        diagnostic.message += " (an error by quadshot.json)";
    } else if (strict_ && diagnostic.severity == Severity::Warning) {
        diagnostic.severity = Severity::Error;
        diagnostic.message += " (an error under --strict)";
    }
    return diagnostic;
}

}  // namespace quadshot
