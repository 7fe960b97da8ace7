#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "core/base/warnings.h"

namespace quadshot {

/// Counted from 1; 0 means unknown.
struct TextPosition {
    int line = 0;
    int column = 0;

    bool operator==(const TextPosition&) const = default;
};

struct SourceLocation {
    std::string file{};
    TextPosition position{};
    std::string nodePath{};

    bool operator==(const SourceLocation&) const = default;
};

enum class Severity : std::uint8_t { Note, Warning, Error };

struct Diagnostic {
    Severity severity = Severity::Error;
    SourceLocation location;
    std::string message;
    /// Absent for what is an error by nature.
    std::optional<Warning> kind{};

    bool operator==(const Diagnostic&) const = default;
};

std::string_view nameOf(Severity severity);
std::string_view nameOf(Warning kind);

/// "hud.json:12:9: warning: /hud/coin: ... [unknown-key]", safe to print on a terminal.
std::string describe(const Diagnostic& diagnostic);

/// Bad usage or bad input: exit code 2.
class InputError : public std::runtime_error {
public:
    InputError(SourceLocation where, const std::string& message)
        : std::runtime_error(message), location(std::move(where)) {}
    explicit InputError(const std::string& message) : std::runtime_error(message) {}
    /// Several errors at once; there is at least one.
    explicit InputError(const std::vector<Diagnostic>& errors);

    Diagnostic diagnostic() const { return {Severity::Error, location, what(), kind}; }

    SourceLocation location;
    std::optional<Warning> kind;
    /// The other errors that the same run found.
    std::vector<Diagnostic> further;
};

/// The input is too large, so it is not searched for more errors.
class LimitError : public InputError {
public:
    using InputError::InputError;
};

/// Follows from an error that has been found already, so it is not worth a message of its own.
class FollowOnError : public InputError {
public:
    using InputError::InputError;
};

/// The environment failed (no GL, output not writable): exit code 3.
class EnvironmentError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

enum class WarningLevel : std::uint8_t { Off, Warn, Error };

/// What the user chose. A kind that is not here stays the warning or the note that it is reported as.
using WarningLevels = std::map<Warning, WarningLevel>;

/// Collects warnings. Repeats are dropped and each kind is capped, so that a fault in a repeated node stays readable.
class Diagnostics {
public:
    Diagnostics() = default;
    explicit Diagnostics(bool strict) : strict_(strict) {}

    /// They apply also to what has been reported and not yet taken.
    void setLevels(WarningLevels levels) { levels_ = std::move(levels); }

    void warn(Warning kind, SourceLocation location, std::string message);
    /// For facts about a file that are nobody's fault, which --strict therefore lets pass.
    void note(Warning kind, SourceLocation location, std::string message);
    /// False once a kind has reached its cap, or if it is off, so that callers can skip composing a message.
    bool wants(Warning kind) const;
    void absorb(const Diagnostics& other);

    bool has(Warning kind) const;
    /// Whether a level or --strict makes an error of anything.
    bool hasErrors() const;

    /// What was reported since the last call and is not off, with the severity that the levels and --strict give it.
    std::vector<Diagnostic> takeNew();

private:
    struct Entry {
        Warning kind;
        Diagnostic diagnostic;
        bool reachesCap = false;
    };

    void add(Warning kind, Diagnostic diagnostic);
    bool hasRoomFor(Warning kind, Severity severity) const;
    std::optional<WarningLevel> levelOf(Warning kind) const;
    /// Nothing if it is off.
    std::optional<Diagnostic> judged(const Entry& entry) const;

    std::vector<Entry> entries_;
    /// Notes have their own cap, so that they cannot crowd out a warning that would fail the run.
    std::map<std::pair<Warning, Severity>, int> counts_;
    WarningLevels levels_;
    std::size_t taken_ = 0;
    bool strict_ = false;
};

}  // namespace quadshot
