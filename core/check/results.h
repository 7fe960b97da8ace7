#pragma once

#include <array>
#include <optional>

#include "core/base/geometry.h"
#include "core/base/json.h"
#include "core/base/source.h"
#include "core/check/coverage.h"
#include "core/check/folded_lines.h"

namespace quadshot {

/// Verdicts run from best to worst. A scene that could not be checked has errored, not failed; a fault is the
/// machine's, or a bug.
enum class Verdict : std::uint8_t { Passed, Updated, NoBudget, Failed, Errored, Fault };

constexpr std::array<std::string_view, 6> verdictNames{"passed", "updated", "no budget", "failed", "error", "fault"};

constexpr std::string_view nameOf(Verdict verdict) {
    return verdictNames[static_cast<std::size_t>(verdict)];
}

/// This is one thing that is wrong.
struct Finding {
    std::string message;
    SourceLocation location{};
    std::vector<std::string> details{};
    /// It is set if the finding is a warning that was made an error.
    std::optional<Warning> kind{};
    /// It has what the details leave out.
    FoldedLines folded{};

    /// Keeps that many details, and folds the rest.
    Finding withDetailsUpTo(std::size_t maxLines) && {
        foldAfter(maxLines, details, folded);
        return std::move(*this);
    }
};

/// This is a statistic on its worst frame, and its limit.
struct Measure {
    /// It reads like "drawCalls" or "drawCalls of /list".
    std::string subject;
    double value = 0;
    double limit = 0;
    /// It is "budget", "baseline" or "golden".
    std::string source;
};

/// This is a frame that failed, as PNG files. Those that do not exist are empty.
struct Pictures {
    static constexpr std::size_t maxClusters = 24;

    std::string label;
    std::string expected{};
    std::string actual{};
    std::string difference{};
    /// For each cluster that findChangeClusters() finds in the difference, it has the paths of the nodes drawn there.
    std::vector<std::vector<std::string>> drawnThere{};
};

/// This shows both versions of a scene while its clips play, as small pictures.
struct Film {
    struct Still {
        int frame = 0;
        bool differs = false;
        /// These are WebP files. One is empty if that version looks as it did in the last still.
        std::string expected{};
        std::string actual{};
    };

    Size size{};
    double fps = 0;
    int mostChangedFrame = 0;
    std::vector<Still> stills{};
};

enum class Change : std::uint8_t { Unchanged, Changed, Added, Removed };
constexpr std::array<std::string_view, 4> changeNames{"unchanged", "changed", "added", "removed"};

constexpr std::string_view nameOf(Change change) {
    return changeNames[static_cast<std::size_t>(change)];
}

/// This is what `compare` found out about a case. In the case's pictures, "expected" is the earlier version.
struct CaseComparison {
    Change change = Change::Unchanged;
    /// If not, the case's draw calls were not counted: it was removed, or none of its files changed.
    bool wasDrawn = false;
    /// It is absent if the earlier version was not drawn.
    std::optional<std::size_t> drawCallsBefore{};
    /// This is the scene's earlier file, if that was another.
    std::string renamedFrom{};
    /// These tell the change in the editor's terms: "/Canvas/shop/buy moved by (0, -300)". They are not escaped.
    std::vector<std::string> lines{};
    /// This says where the first node that changed is saved.
    SourceLocation location{};
    /// It is there if the versions differ while their clips play.
    std::optional<Film> film{};
    /// It has what the lines leave out.
    FoldedLines folded{};
    /// This says whether a reference broke or more nodes are skipped. Fewer draw calls are then no saving.
    bool hasLoss = false;
};

struct CaseResult {
    /// This is the scene's path, and its size if it has several. It is unique in a suite.
    std::string name;
    std::string file;
    Verdict verdict = Verdict::Passed;
    std::size_t drawCalls = 0;
    double seconds = 0;
    std::vector<Finding> findings{};
    std::vector<Measure> measures{};
    std::vector<Pictures> pictures{};
    std::vector<Diagnostic> warnings{};
    /// Only the results of `compare` have this.
    std::optional<CaseComparison> comparison{};
    /// This is the command that accepts what changed, if that would clear every finding.
    std::string accept{};
    /// This is what a baseline would keep of the scene.
    Json record{};
    /// This is the cost (see frame_cost.h) of the frame that is over a limit, or of the one in a gallery. Otherwise it
    /// is null.
    Json cost{};
    /// This says what the draw calls were counted for. It is empty where that makes no difference.
    std::string platform{};
    /// A case has this only until it is added to the suite's coverage, and only if that was asked for.
    std::optional<NodeCoverage> coverage{};

    void add(Verdict level, Finding finding) {
        verdict = std::max(verdict, level);
        findings.push_back(std::move(finding));
    }
    /// Those that a level or --strict made errors are findings too.
    void addWarnings(const std::vector<Diagnostic>& more);
    /// Lets a comparison that failed pass, with its findings among the lines that tell the change.
    void waiveFailure();
    bool isBad() const { return verdict >= Verdict::Failed; }
    /// For `compare`, this tells whether the scene's file has another name, and that is all.
    bool isOnlyRenamed() const {
        return comparison && comparison->change == Change::Unchanged && !comparison->renamedFrom.empty();
    }
    /// For `compare`, this tells whether there is nothing to say about it.
    bool isAsBefore() const {
        return comparison && comparison->change == Change::Unchanged && comparison->renamedFrom.empty() && !isBad();
    }
};

struct Shard {
    int index = 1;
    int count = 1;
};

struct SuiteResult {
    /// It is "check", "test" or "compare".
    std::string command;
    /// This is the revision or the folder that `compare` was given.
    std::string against{};
    Shard shard{};
    /// It stands for the scenes of the whole suite, so that shards of different suites are not joined.
    std::string suiteId{};
    std::vector<CaseResult> cases{};
    std::vector<std::string> orphans{};
    std::vector<std::string> pruned{};
    std::vector<std::string> missingShards{};
    /// This is the command that accepts all changes.
    std::string accept{};
    /// These warnings are about no one scene. One that was made an error fails the suite as a whole.
    std::vector<Diagnostic> warnings{};
    /// This is the folder that its paths start from, relative to GitHub's workspace. It is empty outside GitHub
    /// Actions.
    std::string workingFolder{};
    std::optional<NodeCoverage> coverage{};
    /// These say how `compare` found the quadshot.json files changed. Reports list these lines first. They are not
    /// escaped.
    std::vector<std::string> settingsChanges{};

    /// Gives what is wrong with the suite as a whole, as one more case. A shard leaves that to `report`.
    std::optional<CaseResult> wholeSuiteFailure() const;
    /// Gives the cases with that one among them, and the worst first.
    std::vector<CaseResult> worstFirst() const;
    Verdict verdict() const;
    /// Gives a text such as "12 scenes: 10 passed, 2 failed".
    std::string summary() const;
    /// Gives a text such as "; counted for web". It is empty if no case has a platform.
    std::string platformClause() const;
    /// Tells whether `accept` would change anything.
    bool canBeAccepted() const;
};

/// Joins the results of a suite's shards into those of one run. Each is given with its file's name.
SuiteResult joinShards(std::vector<std::pair<std::string, SuiteResult>> shards);

}  // namespace quadshot
