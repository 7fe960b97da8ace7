#pragma once

#include <cstdint>
#include <map>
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

    bool operator==(const Diagnostic&) const = default;
};

/// "hud.json:12:9: error: /hud/coin: ...", safe to print on a terminal.
std::string describe(const Diagnostic& diagnostic);

/// Bad usage or bad input: exit code 2.
class InputError : public std::runtime_error {
public:
    InputError(SourceLocation where, const std::string& message)
        : std::runtime_error(message), location(std::move(where)) {}
    explicit InputError(const std::string& message) : std::runtime_error(message) {}

    Diagnostic diagnostic() const { return {Severity::Error, location, what()}; }

    SourceLocation location;
};

/// The environment failed (no GL, output not writable): exit code 3.
class EnvironmentError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Collects warnings. Repeats are dropped and each kind is capped, so that a fault in a repeated node stays readable.
class Diagnostics {
public:
    Diagnostics() = default;
    explicit Diagnostics(bool strict) : strict_(strict) {}

    void warn(Warning kind, SourceLocation location, std::string message);
    /// For facts about a file that are nobody's fault, which --strict therefore lets pass.
    void note(Warning kind, SourceLocation location, std::string message);
    /// False once a kind has reached its cap, so that callers can skip composing a message.
    bool wants(Warning kind) const;
    void absorb(const Diagnostics& other);

    bool has(Warning kind) const { return counts_.contains(kind); }
    /// If it is strict, throws the first warning as an InputError.
    void enforceStrictness() const;

    /// What was reported since the last call.
    std::vector<Diagnostic> takeNew();

private:
    void add(Warning kind, Diagnostic diagnostic);

    std::vector<std::pair<Warning, Diagnostic>> entries_;
    std::map<Warning, int> counts_;
    std::size_t taken_ = 0;
    bool strict_ = false;
};

}  // namespace quadshot
