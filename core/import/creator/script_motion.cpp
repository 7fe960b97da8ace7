#include "core/import/creator/script_motion.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace quadshot::creator {
namespace {

constexpr auto movingCalls = std::to_array<std::string_view>(
    {"setPosition", "setWorldPosition", "setScale", "setWorldScale", "setRotation", "setRotationFromEuler",
     "setContentSize", "translate", "rotate", "runAction", "tween"});
constexpr auto placingMembers =
    std::to_array<std::string_view>({"x", "y", "position", "worldPosition", "angle", "rotation", "eulerAngles", "scale",
                                     "scaleX", "scaleY", "width", "height"});
/// These would tie together lines that have nothing to do with each other.
constexpr auto commonWords = std::to_array<std::string_view>({"this", "self", "cc", "let", "const", "var"});
/// A node that is handed to anything else may be moved there.
constexpr auto harmlessCalls =
    std::to_array<std::string_view>({"if", "while", "switch", "find", "isValid", "instantiate", "log"});

/// This is a line of a source, or a part of one up to a semicolon.
struct Statement {
    /// Its identifiers, and the steps of the paths in its strings, start here among those of the whole source.
    std::size_t firstWord = 0;
    bool moves = false;
    bool hasOwnNode = false;
    bool hasOwnChildren = false;
    bool isFollowed = false;
};

/// `after` is the text that follows a word. The parameter of an arrow function counts too.
bool isAssigned(std::string_view after) {
    if (after.starts_with("++") || after.starts_with("--")) return true;
    const auto leadsUp = [](char c) {
        return c == ' ' || c == '\t' || c == '+' || c == '-' || c == '*' || c == '/' || c == ')';
    };
    after.remove_prefix(static_cast<std::size_t>(std::ranges::find_if_not(after, leadsUp) - after.begin()));
    return after.starts_with('=') && !after.substr(1).starts_with('=');
}

/// `before` leads up to a member, as in "++this.node.".
bool isStepped(std::string_view before) {
    constexpr std::size_t longestChain = 200;
    before.remove_prefix(before.size() - std::min(before.size(), longestChain));
    while (!before.empty() && (before.back() == '.' || isInIdentifier(before.back()))) before.remove_suffix(1);
    return before.ends_with("++") || before.ends_with("--");
}

/// Gives the member in ".hero" or ".hero.node", if that is all of an argument.
std::string_view memberPassedBy(std::string_view afterThis) {
    if (!afterThis.starts_with('.')) return {};
    const std::string_view member = identifierAtStartOf(afterThis.substr(1));
    std::string_view rest = afterThis.substr(1 + member.size());
    if (rest.starts_with(".node")) rest.remove_prefix(std::string_view(".node").size());
    return rest.starts_with(',') || rest.starts_with(')') ? member : std::string_view();
}

class MotionScanner {
public:
    explicit MotionScanner(const ScriptWords& script) {
        using enum ScriptWords::Kind;
        for (const auto& [kind, text] : script.tokens()) {
            if (kind == Word) addWord(text, script.before(text), script.after(text));
            if (kind == Step) words_.push_back(text);
            if (kind == StatementEnd) statements_.push_back({words_.size()});
        }
    }

    /// A variable that is moved stands for all that the statements which set it name, and so on from there.
    ScriptMotion run() && {
        std::vector<std::size_t> left;
        for (std::size_t index = 0; index < statements_.size(); ++index) {
            if (statements_[index].moves) left.push_back(index);
        }
        ScriptMotion motion;
        if (!left.empty()) std::ranges::sort(setters_);
        statements_.push_back({words_.size()});
        while (!left.empty()) {
            const std::size_t index = left.back();
            left.pop_back();
            if (std::exchange(statements_[index].isFollowed, true)) continue;
            motion.movesOwnNode = motion.movesOwnNode || statements_[index].hasOwnNode;
            motion.movesOwnChildren = motion.movesOwnChildren || statements_[index].hasOwnChildren;
            for (std::size_t at = statements_[index].firstWord; at < statements_[index + 1].firstWord; ++at) {
                if (!motion.names.emplace(words_[at]).second) continue;
                for (auto setter = std::ranges::lower_bound(setters_, words_[at], {}, &Setter::first);
                     setter != setters_.end() && setter->first == words_[at]; ++setter)
                    left.push_back(setter->second);
            }
        }
        for (const std::string_view member : passed_) {
            motion.movesOwnNode = motion.movesOwnNode || member == "node";
            motion.names.emplace(member);
        }
        return motion;
    }

private:
    /// It is a variable, and the index of a statement that gives it a value.
    using Setter = std::pair<std::string_view, std::size_t>;

    void addWord(std::string_view word, std::string_view before, std::string_view after) {
        Statement& statement = statements_.back();
        const std::string_view previous = std::exchange(previous_, word);
        const auto isIn = [&](const auto& words) { return std::ranges::find(words, word) != words.end(); };
        const bool isMember = before.ends_with('.');
        const bool isPlacing = isMember && isIn(placingMembers);
        statement.moves =
            statement.moves || isIn(movingCalls) || (isPlacing && (isAssigned(after) || isStepped(before)));
        const bool isArgument =
            word == "this" && (before.ends_with('(') || before.ends_with(',') || before.ends_with(", "));
        if (isArgument && std::ranges::count(harmlessCalls, previous) == 0) passed_.push_back(memberPassedBy(after));
        if (word == "node" && isMember) {
            const bool isOwn = previous == "this" || previous == "self";
            if (isOwn && after.starts_with(".children")) statement.hasOwnChildren = true;
            if (isOwn && !after.starts_with(".children") && !after.starts_with(".getChild"))
                statement.hasOwnNode = true;
            return;
        }
        if (isPlacing || isIn(commonWords)) return;
        words_.push_back(word);
        const bool isDeclared = previous == "let" || previous == "const" || previous == "var";
        if (isDeclared || isAssigned(after)) setters_.emplace_back(word, statements_.size() - 1);
    }

    std::vector<Statement> statements_{1};
    std::vector<std::string_view> words_;
    std::vector<Setter> setters_;
    /// These members of `this` are arguments of calls.
    std::vector<std::string_view> passed_;
    std::string_view previous_;
};

}  // namespace

ScriptMotion findScriptMotion(const ScriptWords& script) {
    return MotionScanner(script).run();
}

}  // namespace quadshot::creator
