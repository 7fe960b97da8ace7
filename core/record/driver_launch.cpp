#include "core/record/driver_launch.h"

#include <algorithm>

#include "core/platform/node_program.h"
#include "core/record/embedded_scripts.h"

namespace quadshot {

int runDriver(const DriverJob& job) {
    NodeProgram program{.files = {}, .main = "driver/main.js", .arguments = {}};
    for (const auto& [path, text] : embeddedScripts()) program.files.push_back({std::string(path), std::string(text)});
    program.files.push_back({"job.json", toText(job.settings)});
    // Otherwise a package.json above the temporary folder would say what kind of scripts these are.
    program.files.push_back({"package.json", R"({"type": "commonjs"})"});
    for (const auto& [flag, path] : job.paths) {
        program.arguments.push_back(flag);
        program.arguments.push_back((path.string().starts_with('-') ? "." / path : path).string());
    }
    const std::optional<int> status = runNodeProgram(program);
    if (!status) throw EnvironmentError("record needs Node.js 18 or later, and there is no `node` on the PATH");
    constexpr int highestExitCode = 3;
    if (*status < 0 || *status > highestExitCode) throw EnvironmentError("Node.js ended before its work was done");
    return *status;
}

std::string_view dumpSavingScript() {
    const std::vector<EmbeddedScript> scripts = embeddedScripts();
    return std::ranges::find(scripts, "page/save_dump.js", &EmbeddedScript::path)->text;
}

}  // namespace quadshot
