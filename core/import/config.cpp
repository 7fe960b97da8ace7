#include "core/import/config.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/import/creator_classes.h"
#include "core/ui/language.h"

namespace quadshot {
namespace {

/// Either kind of slash will do.
std::string readGlob(const Value& value) {
    std::string glob = value.text();
    std::ranges::replace(glob, '\\', '/');
    glob = Path(trimmed(glob)).lexically_normal().string();
    if (glob.ends_with('/')) glob.pop_back();
    return glob;
}

std::vector<Value> oneOrList(const Value& value) {
    return value.json().isText() ? std::vector{value} : value.list();
}

void readLanguages(Fields& document, const Path& file, const AssetStore& store, Config& config) {
    if (const auto languages = document.find("languages")) {
        for (const auto& [name, table] : languages->entries()) {
            if (name.empty() || name == ui::Language::pseudo || name == ui::Language::saved)
                table.fail(inQuotes(name) + " cannot be the name of a language of your own");
            config.languages[name] = store.files().join(file.parent_path(), table.text());
        }
    }
    if (const auto textKeys = document.find("textKeys")) {
        for (const auto& [script, property] : textKeys->entries()) config.textKeys[script] = property.text();
    }
}

void readDevices(Fields& document, Config& config) {
    const std::optional<Value> devices = document.find("devices");
    if (!devices) return;
    for (const auto& [name, device] : devices->entries()) {
        if (name.empty()) device.fail("a device needs a name");
        config.devices[name] = readDevice(device);
    }
}

FixSettings readFixSettings(const Value& value) {
    Fields fields(value);
    FixSettings fix;
    const auto readKinds = [](const Value& list) {
        return list.listOf([](const Value& name) { return std::string(fixKindNames.at(name.oneOf(fixKindNames))); });
    };
    fields.read("with", fix.kinds.with, readKinds);
    fields.read("skip", fix.kinds.skip, readKinds);
    std::vector<std::string> globs;
    for (const Value& pattern : fields.list("keep")) {
        if (pattern.text().starts_with('/')) {
            fix.keptNodes.emplace_back(pattern.text());
        } else {
            globs.push_back(readGlob(pattern));
        }
    }
    fix.keptFiles = GlobSet(std::move(globs));
    fields.finish("\"fix\"");
    return fix;
}

void readEntryDevices(Fields& entry, const Config& config, Settings& settings) {
    const auto readName = [names = config.deviceNames()](const Value& name) {
        return std::string(names[name.oneOf(names)]);
    };
    entry.read("device", settings.device, readName);
    if (settings.device && settings.size) entry.need("device").fail(R"(give "size" or "device", but not both)");
    entry.read("devices", settings.devices, [&](const Value& list) {
        list.tuple(1, SIZE_MAX, "a list of one or more devices");
        return list.listOf(readName);
    });
}

void readEntries(Fields& document, Config& config) {
    std::vector<std::string> globs;
    for (const Value& value : document.list("scenes")) {
        Fields entry(value);
        const Value match = entry.need("match");
        const std::vector<Value> patterns = oneOrList(match);
        if (patterns.empty())
            match.warn(Warning::UnmatchedEntry, "an empty list matches no scene, so this entry does nothing");
        for (const Value& pattern : patterns) {
            globs.push_back(readGlob(pattern));
            config.matches.push_back({globs.back(), pattern.location(), config.entries.size()});
        }
        Settings& settings = config.entries.emplace_back(readEntrySettings(entry));
        const auto readLanguage = [names = config.languageNames()](const Value& name) {
            return std::string(names[name.oneOf(names)]);
        };
        entry.read("language", settings.language, readLanguage);
        entry.read("languages", settings.languages, [&](const Value& list) {
            list.tuple(1, SIZE_MAX, "a list of one or more languages");
            return list.listOf(readLanguage);
        });
        readEntryDevices(entry, config, settings);
        entry.finish("an entry of \"scenes\"");
    }
    config.matchGlobs = GlobSet(std::move(globs));
}

}  // namespace

void checkFormatVersion(Fields& document) {
    const std::optional<Value> version = document.find("version");
    if (version && version->integer(1) > 1)
        version->fail(
            fmt::format("format version {} needs a newer quadshot; this one reads version 1", version->integer()));
}

std::vector<std::string_view> Config::languageNames() const {
    std::vector<std::string_view> names{ui::Language::pseudo, ui::Language::saved};
    for (const auto& [name, file] : languages) names.emplace_back(name);
    return names;
}

std::vector<std::string_view> Config::deviceNames() const {
    std::vector<std::string_view> names;
    names.reserve(devices.size());
    for (const auto& [name, device] : devices) names.emplace_back(name);
    return names;
}

void Config::applyDevice(Settings& settings, Vec2 design) const {
    if (!settings.device) return;
    const auto found = devices.find(*settings.device);
    if (found == devices.end())
        throw InputError(fmt::format("no device {} is built in or in quadshot.json; there are {}",
                                     inQuotes(*settings.device), fmt::join(deviceNames(), ", ")));
    const Device device = found->second.turnedFor(design);
    settings.size = device.size;
    settings.safeArea = settings.safeArea.value_or(device.safeArea);
}

bool Config::excludes(const Path& scene) const {
    return !exclude.matching(scene.lexically_relative(folder).string()).empty();
}

std::vector<std::size_t> Config::matchesFitting(const Path& scene) const {
    return matchGlobs.matching(scene.lexically_relative(folder).string());
}

Settings Config::settingsFor(const Path& scene) const {
    Settings settings;
    const std::vector<std::size_t> fitting = matchesFitting(scene);
    for (auto match = fitting.rbegin(); match != fitting.rend(); ++match)
        settings.fillFrom(entries[matches[*match].entry]);
    settings.fillFrom(defaults);
    return settings;
}

Config readConfig(const AssetStore& store, const Path& file, Diagnostics& diagnostics) {
    const FileSystem& files = store.files();
    const Json document = parseJson(files.read(file), diagnostics);
    ParseContext context{file.string(), diagnostics};
    Fields fields(Value(document, context, ""));
    checkFormatVersion(fields);

    Config config = Config::defaultsIn(files.realPath(file.parent_path()));
    config.isWritten = true;
    const auto readFolder = [&](const Value& name) { return files.realPath(files.join(config.folder, name.text())); };
    fields.read("base", config.base, readFolder);
    fields.read("goldenDir", config.goldenDir, readFolder);
    config.defaults = readProjectSettings(fields);
    fields.read("exclude", config.exclude, [](const Value& value) {
        return GlobSet(value.json().isText() ? std::vector{readGlob(value)} : value.listOf(readGlob));
    });
    if (const auto scripts = fields.find("scripts")) {
        for (const auto& [script, extended] : scripts->entries()) {
            const std::string_view known = creator::findClass(extended.text());
            if (known.empty())
                extended.fail("Creator has no class " + inQuotes(extended.text()) +
                              creator::suggestClass(extended.text()));
            config.scripts[script] = known;
        }
    }
    fields.read("fonts", config.fonts,
                [&](const Value& value) { return FontFamilies(value, file.parent_path(), store); });
    readLanguages(fields, file, store, config);
    readDevices(fields, config);
    readEntries(fields, config);
    fields.read("fix", config.fix, readFixSettings);
    fields.find("$schema");
    fields.finish(Config::fileName);
    return config;
}

}  // namespace quadshot
