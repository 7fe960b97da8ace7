#include "core/import/config.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/import/creator/classes.h"

namespace quadshot {
namespace {

/// One glob or a list of them, with either kind of slash.
std::vector<std::string> readGlobs(const Value& value) {
    std::vector<std::string> globs = value.json().isText() ? std::vector{value.text()} : value.listOf(&Value::text);
    for (std::string& glob : globs) {
        std::ranges::replace(glob, '\\', '/');
        glob = Path(trimmed(glob)).lexically_normal().string();
        if (glob.ends_with('/')) glob.pop_back();
    }
    return globs;
}

}  // namespace

void checkFormatVersion(Fields& document) {
    const std::optional<Value> version = document.find("version");
    if (version && version->integer(1) > 1)
        version->fail(
            fmt::format("format version {} needs a newer quadshot; this one reads version 1", version->integer()));
}

bool Config::matches(const std::vector<std::string>& globs, const Path& scene) const {
    if (globs.empty()) return false;
    const std::string relative = scene.lexically_relative(folder).string();
    // A glob that names a folder takes in all that lies below it.
    return std::ranges::any_of(globs, [&](const std::string& glob) {
        return matchesGlob(glob, relative) || (!glob.ends_with('*') && matchesGlob(glob + "/**", relative));
    });
}

Settings Config::settingsFor(const Path& scene) const {
    Settings settings;
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        if (matches(entry->globs, scene)) settings.fillFrom(entry->settings);
    }
    settings.warnings.insert(warnings.begin(), warnings.end());
    return settings;
}

Config readConfig(const FileSystem& files, const Path& file, Diagnostics& diagnostics) {
    const Json document = parseJson(files.read(file), diagnostics);
    ParseContext context{file.string(), diagnostics};
    Fields fields(Value(document, context, ""));
    checkFormatVersion(fields);

    Config config = Config::defaultsIn(files.realPath(file.parent_path()));
    const auto readFolder = [&](const Value& name) { return files.realPath(files.join(config.folder, name.text())); };
    fields.read("base", config.base, readFolder);
    fields.read("goldenDir", config.goldenDir, readFolder);
    fields.read("warnings", config.warnings, readWarningLevels);
    fields.read("exclude", config.exclude, readGlobs);
    if (const auto scripts = fields.find("scripts")) {
        for (const auto& [script, extended] : scripts->entries()) {
            const std::string_view known = creator::findClass(extended.text());
            if (known.empty())
                extended.fail("Creator has no class " + inQuotes(extended.text()) +
                              creator::suggestClass(extended.text()));
            config.scripts[script] = known;
        }
    }
    for (const Value& value : fields.list("scenes")) {
        Fields entry(value);
        config.entries.push_back({readGlobs(entry.need("match")), readEntrySettings(entry)});
        entry.finish("an entry of \"scenes\"");
    }
    fields.find("$schema");
    fields.finish(Config::fileName);
    return config;
}

}  // namespace quadshot
