#include "core/record/capture_script.h"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/import/editor_importer.h"
#include "core/record/embedded_scripts.h"

namespace quadshot {
namespace {

std::string uuidStartsIn(const Path& project, AssetStore& store) {
    constexpr std::size_t length = 8;
    // Creator 3's index also finds the assets of Creator 2.
    const Path scene = project / "assets" / "any.scene";
    Diagnostics repeatedWhenDrawn;
    const Config config = Config::defaultsIn(project);
    const Settings flags;
    const auto assets = editorOf(store.files(), scene)->assetsAround({scene, flags, config, store, repeatedWhenDrawn});
    std::set<std::string> starts;
    for (const std::string& uuid : assets->uuids()) {
        const std::string start = uuid.substr(0, length);
        // Only digits may go into the script's text.
        if (std::ranges::count_if(start, [](unsigned char c) { return std::isxdigit(c) != 0; }) == length)
            starts.insert(start);
    }
    return fmt::format("{}", fmt::join(starts, ""));
}

}  // namespace

std::string captureScript(const std::optional<Path>& project, AssetStore& store) {
    // A console takes no module, so the modules are joined inside one function.
    std::string script = "(() => {\n";
    for (const auto& [path, text] : embeddedScripts()) {
        if (!path.starts_with("page/capture") && !path.starts_with("page/drawn")) continue;
        for (std::string_view line : split(text, '\n')) {
            if (line.starts_with("export ")) line.remove_prefix(line.find(' ') + 1);
            if (!line.starts_with("import ")) script.append(line).push_back('\n');
        }
    }
    return script + fmt::format("installCapture('{}');\n}})();\n", project ? uuidStartsIn(*project, store) : "");
}

}  // namespace quadshot
