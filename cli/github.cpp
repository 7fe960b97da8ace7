#include "cli/github.h"

#include "core/platform/disk.h"
#include "core/platform/environment.h"

namespace quadshot::cli {
namespace {

std::optional<Path> realPathIn(const char* variable) {
    const std::string value = environmentVariable(variable).value_or("");
    return value.empty() ? std::nullopt : std::optional(Disk().realPath(value));
}

}  // namespace

bool isStepSummary(const Path& file) {
    const std::optional<Path> summary = realPathIn("GITHUB_STEP_SUMMARY");
    return summary && file != "-" && Disk().realPath(file) == *summary;
}

std::string folderInWorkspace() {
    const std::optional<Path> workspace = realPathIn("GITHUB_WORKSPACE");
    return workspace ? Disk().realPath(".").lexically_relative(*workspace).string() : "";
}

std::string annotateInWorkspace(const SuiteResult& suite) {
    const std::optional<Path> workspace = realPathIn("GITHUB_WORKSPACE");
    return writeAnnotations(suite, [&](const std::string& file) {
        if (!workspace) return file;
        // The job that joins shards may run in another folder than they did.
        const Path start = suite.workingFolder.empty() ? Path(".") : *workspace / suite.workingFolder;
        const Path path = Disk().entryPath(start / file);
        return (isInside(path, *workspace) ? path.lexically_relative(*workspace) : path).string();
    });
}

}  // namespace quadshot::cli
