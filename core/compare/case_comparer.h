#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "core/compare/compared_suite.h"
#include "core/compare/draw_call_gate.h"
#include "core/compare/frame_comparison.h"
#include "core/platform/file_notes.h"

namespace quadshot {

/// This says what makes a comparison fail, besides more draw calls and a reference that newly broke.
enum class FailOn : std::uint8_t { DrawCalls, Pixels };

struct CompareOptions {
    FailOn failOn = FailOn::DrawCalls;
    Allowance slack{};
    /// These come from --tolerance and --max-pixels, for scenes that do not set their own.
    GoldenSettings tolerance{};
    bool strict = false;
    bool takesShortCuts = true;
    bool coverage = false;
    /// This says whether a report can show a clip that changed.
    bool makesFilms = true;
    /// It is called only when there is something to draw.
    ChooseBackend backendFor{};
};

/// Compares the cases of a suite with what they were. It draws only those that a changed file has a part in.
class CaseComparer {
public:
    CaseComparer(const ComparedSuite& suite, Versions& versions, CompareOptions options)
        : suite_(suite), versions_(versions), options_(std::move(options)) {}

    /// Whatever goes wrong is in the result, and is not thrown.
    CaseResult compare(const Case& which);

private:
    using Earlier = ComparedSuite::Earlier;

    CaseResult reportRemoved(const Case& which, const Earlier& earlier);
    CaseResult reportUnaffected(const Case& which, const std::optional<Diagnostic>& error);
    CaseResult drawBoth(const Case& which, const Earlier& earlier, const FileNotes& notes);
    /// `before` is null if there is no earlier version that opens.
    CaseResult draw(const Case& which, const Earlier& earlier, LoadedScene* before, const FileNotes& notes);
    void compareScenes(const Case& earlier, LoadedScene& before, const Case& which, LoadedScene& now,
                       const FileNotes& notes, CaseResult& result);
    DrawCallChanges judge(const Case& before, const Case& now, const FileNotes& notes, FoldedLines& folded);
    GateOptions gateOptions() const { return {options_.slack, options_.takesShortCuts}; }
    void warnOfUnversioned(const Case& which, const FileNotes& notes, CaseResult& result) const;
    /// Puts the command that fetches them in the place of all other findings.
    void refuseUnfetched(const FileNotes& notes, CaseResult& result) const;

    const ComparedSuite& suite_;
    Versions& versions_;
    CompareOptions options_;
};

}  // namespace quadshot
