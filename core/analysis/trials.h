#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/advice.h"

namespace quadshot {

/// Finds out what proposals save, by building the scene again with them.
class Trials {
public:
    /// Without `files`, no advice gets a fix.
    Trials(const LoadedScene& scene, const std::optional<SceneFiles>& files);

    const LoadedScene& scene() const { return scene_; }
    std::size_t drawCallsNow() const { return scene_.director.frame().list.draws.size(); }

    const Guards& guards() const { return guards_; }
    /// Gives all that is worth trying. A proposal that has edits has only the parts that the files can hold.
    std::vector<Proposal> propose();
    Proposal keepWritable(Proposal proposal);
    /// If it is set, keepWritable() lets it take parts from each proposal.
    std::function<void(Proposal&)> restrict;

    std::unique_ptr<Director> build(const Changes& changes);
    Advice attempt(std::vector<Proposal> steps);
    /// Searches go on only for as long as that stays quick. The count is of work, so that every machine agrees.
    bool mayGoOn() const;

    /// Leaves out the parts that the saving does not need, so that no more is changed in the editor than must be.
    void trim(Advice& advice);
    /// If the files can hold the advice, gives it its fix, and the count of the scene as it opens from those files.
    void addFix(Advice& advice);
    /// Gives nothing if the files cannot hold all the steps.
    std::optional<SceneFiles> filesWith(std::span<const Proposal> steps);

private:
    Proposal withWritableParts(Proposal proposal);
    void trimStep(Advice& advice, std::size_t step);
    void countBuild();

    const LoadedScene& scene_;
    Guards guards_;
    std::optional<FileEditor> editor_;
    Diagnostics discarded_;
    double nodesBuilt_ = 0;
};

}  // namespace quadshot
