#pragma once

#include "core/check/suite_baseline.h"

namespace quadshot {

struct BudgetOptions {
    /// Null if the run has none.
    const SuiteBaseline* baseline = nullptr;
    /// Fills in the result's record instead of comparing the scene with its entry.
    bool update = false;
    /// The command that accepts a rise over the baseline.
    std::string accept{};
    /// The command that explains the case.
    std::string explain{};
};

/// Compares the scene with its own budget, its nodes' and its baseline. It paints nothing.
void checkBudgets(LoadedScene& scene, const Case& which, const BudgetOptions& options, CaseResult& result);

}  // namespace quadshot
