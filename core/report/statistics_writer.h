#pragma once

#include "core/analysis/statistics.h"
#include "core/platform/output_file.h"

namespace quadshot {

/// Writes the statistics document frame by frame, so that memory does not grow with their number.
class StatisticsWriter {
public:
    StatisticsWriter(const Path& path, const LoadedScene& scene);

    void add(const Json& frame);
    /// `timings` may be null.
    void add(const Statistics& statistics, const Json& timings) {
        add(timings.isNull() ? statistics.toJson() : statistics.toJson().set("timings", timings));
    }
    /// `closing` has more keys for the document.
    void finish(const Json& closing = {});

private:
    OutputFile file_;
    bool isFirst_ = true;
};

/// The same for people: a heading, and a row for each frame.
std::string statisticsHeading(const LoadedScene& scene);
std::string statisticsRow(const Statistics& statistics, const Json& timings);

}  // namespace quadshot
