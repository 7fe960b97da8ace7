#pragma once

#include <set>

#include "core/check/baseline.h"
#include "core/check/suite.h"

namespace quadshot {

/// Pairs the entries of a baseline with the cases of a suite.
class SuiteBaseline {
public:
    /// Cases that would share one entry get an error.
    SuiteBaseline(Baseline baseline, Path file, Suite& suite, Loader& loader);

    const Baseline::Measures& measures() const { return baseline_.measures; }
    /// Null for a case that has none.
    const Json* find(const Case& which) const;
    /// Whether folders were searched, and not one of their scenes has an entry.
    bool missesWholeSuite() const { return missesWholeSuite_; }
    /// The entries that should have a scene in the searched folders, and have none.
    const std::vector<std::string>& orphans() const { return orphans_; }

    void set(const Case& which, Json entry) { baseline_.entries[nameOf(which)] = std::move(entry); }
    /// Without the orphans, and with each moved scene under its new name.
    std::string text() const { return baseline_.text(file_.string()); }

private:
    const Path& baseOf(const Config& config) const { return config.isWritten ? config.base : defaultBase_; }
    std::string nameOf(const Case& which) const;
    void refuseSharedNames(Suite& suite) const;
    void mendLossyNames(const Suite& suite);
    void followMovedScenes(const Suite& suite, Loader& loader);
    void removeOrphans(const Suite& suite, const Loader& loader);

    Baseline baseline_;
    Path file_;
    Path defaultBase_;
    /// All that the suite's scenes are named from.
    std::set<Path> bases_;
    std::vector<std::string> orphans_;
    bool missesWholeSuite_ = false;
};

}  // namespace quadshot
