#pragma once

#include "core/analysis/explanation.h"
#include "core/check/baseline.h"
#include "core/check/results.h"

namespace quadshot {

/// The most that a scene cost in the frames so far, to be recorded in a baseline or compared with its entry.
class PeakCost {
public:
    PeakCost(const LoadedScene& scene, const Baseline::Measures& measures);

    /// Takes in the scene's current frame.
    void observe(const Statistics& counts);

    Json toEntry(const std::string& identity) const;
    /// Fails the result for each way in which the scene has got worse, but for its skipped nodes.
    void compare(const Json& entry, CaseResult& result) const;
    /// The skipped nodes that were drawn when the entry was recorded, or were skipped for another cause.
    std::vector<const SkippedNode*> newlySkipped(const Json& entry) const;

private:
    struct Peak {
        double value = -1;
        int frame = 0;
    };

    bool drawsLessThan(const Json& entry) const;

    const LoadedScene& scene_;
    const Baseline::Measures& measures_;
    std::map<std::string, Peak> peaks_;
    std::vector<DrawInfo> mostExpensiveDraws_;
};

}  // namespace quadshot
