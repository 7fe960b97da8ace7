#include "core/base/diagnostics.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

constexpr int maxOfOneKind = 20;

const char* nameOf(Severity severity) {
    switch (severity) {
        case Severity::Note: return "note";
        case Severity::Warning: return "warning";
        default: return "error";
    }
}

}  // namespace

std::string describe(const Diagnostic& diagnostic) {
    const SourceLocation& location = diagnostic.location;
    std::string text = location.file.empty() ? "quadshot" : printable(location.file);
    if (location.position.line > 0) text += fmt::format(":{}", location.position.line);
    if (location.position.column > 0) text += fmt::format(":{}", location.position.column);
    text += fmt::format(": {}: ", nameOf(diagnostic.severity));
    if (!location.nodePath.empty()) text += printable(shortened(location.nodePath)) + ": ";
    return text + printable(diagnostic.message);
}

void Diagnostics::warn(Warning kind, SourceLocation location, std::string message) {
    add(kind, {Severity::Warning, std::move(location), std::move(message)});
}

void Diagnostics::note(Warning kind, SourceLocation location, std::string message) {
    add(kind, {Severity::Note, std::move(location), std::move(message)});
}

bool Diagnostics::wants(Warning kind) const {
    const auto count = counts_.find(kind);
    return count == counts_.end() || count->second <= maxOfOneKind;
}

void Diagnostics::absorb(const Diagnostics& other) {
    for (const auto& [kind, diagnostic] : other.entries_) add(kind, diagnostic);
}

void Diagnostics::add(Warning kind, Diagnostic diagnostic) {
    const auto repeats = [&](const auto& entry) {
        const Diagnostic& old = entry.second;
        return old.message == diagnostic.message && old.location.file == diagnostic.location.file &&
               old.location.position == diagnostic.location.position;
    };
    if (!wants(kind) || std::ranges::any_of(entries_, repeats)) return;
    if (++counts_[kind] > maxOfOneKind) diagnostic.message += " (further ones of this kind are not shown)";
    entries_.emplace_back(kind, std::move(diagnostic));
}

void Diagnostics::enforceStrictness() const {
    if (!strict_) return;
    for (const auto& [kind, diagnostic] : entries_) {
        if (diagnostic.severity == Severity::Warning)
            throw InputError(diagnostic.location, diagnostic.message + " (an error under --strict)");
    }
}

std::vector<Diagnostic> Diagnostics::takeNew() {
    std::vector<Diagnostic> fresh;
    for (; taken_ < entries_.size(); ++taken_) fresh.push_back(entries_[taken_].second);
    return fresh;
}

}  // namespace quadshot
