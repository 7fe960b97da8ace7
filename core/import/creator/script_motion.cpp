#include "core/import/creator/script_motion.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/import/creator/script_words.h"

namespace quadshot::creator {
namespace {

constexpr auto movingCalls = std::to_array<std::string_view>(
    {"setPosition", "setWorldPosition", "setScale", "setWorldScale", "setRotation", "setRotationFromEuler",
     "setContentSize", "translate", "rotate", "runAction", "tween"});
constexpr auto placingMembers =
    std::to_array<std::string_view>({"x", "y", "position", "worldPosition", "angle", "rotation", "eulerAngles", "scale",
                                     "scaleX", "scaleY", "width", "height"});
/// These would tie together lines that have nothing to do with each other.
constexpr auto commonWords = std::to_array<std::string_view>({"this", "self", "node", "cc", "let", "const", "var"});

/// This is a line of a source, or a part of one up to a semicolon.
struct Statement {
    /// These are its identifiers, and the steps of the paths in its strings.
    std::vector<std::string_view> words;
    bool moves = false;
    bool hasOwnNode = false;
};

/// `after` is the text that follows a word.
bool isAssigned(std::string_view after) {
    after.remove_prefix(std::min(after.find_first_not_of(" \t+-*/"), after.size()));
    return after.starts_with('=') && !after.starts_with("==");
}

class MotionScanner {
public:
    explicit MotionScanner(std::string_view source) {
        for (std::size_t at = 0; at < source.size();) {
            const std::string_view rest = source.substr(at);
            const std::size_t prose = lengthOfProse(rest);
            const std::string_view word = identifierAtStartOf(rest);
            if (prose > 2 && rest[0] != '/') addPath(rest.substr(1, prose - 2));
            if (!word.empty()) addWord(word, source.substr(0, at), rest.substr(word.size()));
            if ((rest[0] == '\n' || rest[0] == ';') && !goesOn(rest)) statements_.emplace_back();
            at += std::max<std::size_t>({prose, word.size(), 1});
        }
    }

    /// A variable that is moved stands for all that the statements which set it name, and so on from there.
    ScriptMotion run() && {
        std::vector<std::size_t> left;
        for (std::size_t index = 0; index < statements_.size(); ++index) {
            if (statements_[index].moves) left.push_back(index);
        }
        ScriptMotion motion;
        while (!left.empty()) {
            const Statement statement = std::exchange(statements_[left.back()], {});
            left.pop_back();
            motion.movesOwnNode = motion.movesOwnNode || statement.hasOwnNode;
            for (const std::string_view word : statement.words) {
                if (!motion.names.emplace(word).second) continue;
                const std::vector<std::size_t>& setters = setters_[word];
                left.insert(left.end(), setters.begin(), setters.end());
            }
        }
        return motion;
    }

private:
    /// A chain of calls may be broken over lines.
    static bool goesOn(std::string_view rest) {
        const std::size_t next = rest.find_first_not_of(" \t", 1);
        return rest[0] == '\n' && next != std::string_view::npos && rest[next] == '.';
    }

    void addPath(std::string_view text) {
        for (const std::string_view step : split(text, '/'))
            statements_.back().words.push_back(step.substr(0, step.find("${")));
    }

    void addWord(std::string_view word, std::string_view before, std::string_view after) {
        Statement& statement = statements_.back();
        const auto isIn = [&](const auto& words) { return std::ranges::find(words, word) != words.end(); };
        const bool isPlacing = before.ends_with('.') && isIn(placingMembers);
        statement.moves = statement.moves || isIn(movingCalls) || (isPlacing && isAssigned(after));
        if (word == "node" && (before.ends_with("this.") || before.ends_with("self.")) &&
            !after.starts_with(".getChild") && !after.starts_with(".children"))
            statement.hasOwnNode = true;
        if (isPlacing || isIn(commonWords)) return;
        statement.words.push_back(word);
        const bool isDeclared = before.ends_with("let ") || before.ends_with("const ") || before.ends_with("var ");
        if (isDeclared || isAssigned(after) || after.starts_with(") =>"))
            setters_[word].push_back(statements_.size() - 1);
    }

    std::vector<Statement> statements_{1};
    /// For each variable, this has the indices of the statements that give it a value.
    std::unordered_map<std::string_view, std::vector<std::size_t>> setters_;
};

}  // namespace

ScriptMotion findScriptMotion(std::string_view source) {
    return MotionScanner(source).run();
}

}  // namespace quadshot::creator
