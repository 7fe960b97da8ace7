#pragma once

#include "core/check/suite_baseline.h"

namespace quadshot {

struct BudgetOptions {
    /// It is null if the run has no baseline.
    const SuiteBaseline* baseline = nullptr;
    /// With this, the check fills in the result's record instead of comparing the scene with its entry.
    bool update = false;
    /// This is the command that accepts a rise over the baseline.
    std::string accept{};
    /// This is the command that explains the case.
    std::string explain{};
};

/// Compares the scene with its own budget, its nodes' and its baseline. It paints nothing.
void checkBudgets(LoadedScene& scene, const Case& which, const BudgetOptions& options, CaseResult& result);

}  // namespace quadshot
