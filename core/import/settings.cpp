#include "core/import/settings.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/byte_units.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

template <typename T>
void fillIfUnset(std::optional<T>& own, const std::optional<T>& defaults) {
    if (!own) own = defaults;
}

int readFrameNumber(const Value& value) {
    const int number = value.integer(0);
    limits::frames.check(number + 1, value.location());
    return number;
}

/// Reads a range as text, or a list of frame numbers.
FrameNumbers readFrames(const Value& value) {
    if (value.json().isText()) return parseFrameRange(value.text(), value.location());
    FrameNumbers frames;
    for (const Value& item : value.tuple(1, SIZE_MAX, R"(a list of frame numbers, or a range such as "0:60")"))
        frames.push_back(readFrameNumber(item));
    std::ranges::sort(frames);
    frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
    return frames;
}

Size readSize(const Value& value) {
    if (!value.json().isText()) return value.pixelSize();
    try {
        return parseSize(value.text());
    } catch (const InputError& error) {
        value.fail(error.what());
    }
}

/// A misspelt or null key would take a limit away, so in a budget it is more than a warning.
void refuseIdleKeys(const Value& budget, std::span<const std::string_view> names, std::string_view kind) {
    for (const Json::Member& member : budget.json().members()) {
        if (std::ranges::find(names, member.key) == names.end()) {
            throw InputError(
                budget.context().location(member.keyPosition),
                fmt::format("unknown key {} in {}{}", inQuotes(member.key), kind, didYouMean(member.key, names)));
        }
        if (member.value.isNull())
            Value(member.value, budget.context(), member.key)
                .fail(inQuotes(member.key) + " is null, so it sets nothing; give it a value or remove it");
    }
}

void readCaps(Fields& fields, std::span<const std::string_view> names, const std::string& prefix, Budget& budget) {
    for (const std::string_view name : names) {
        const std::optional<Value> value = fields.find(name);
        if (!value) continue;
        const bool isBytes = name == "textureBytes";
        const double max = value->json().number(isBytes ? parseBytes(value->json().text()).value_or(-1) : -1);
        if (max < 0) value->failExpecting(std::string(isBytes ? bytesExpected : "a number, 0 or more"));
        budget.caps[prefix + std::string(name)] = {max, value->location()};
    }
}

GoldenSettings readGolden(const Value& value) {
    Fields fields(value);
    GoldenSettings golden;
    fields.read("frames", golden.frames, readFrames);
    fields.read("tolerance", golden.levels, [](const Value& levels) { return levels.integer(0, 255); });
    fields.read("maxPixels", golden.maxPixels, [](const Value& count) {
        return count.json().isNumber() ? Allowance{static_cast<double>(count.integer(0))} : readAllowance(count);
    });
    fields.read("ignore", golden.ignore, [](const Value& list) {
        return list.listOf([](const Value& item) {
            const Rect rect = item.rect();
            return PixelBox{truncateToInt(rect.x), truncateToInt(rect.y), truncateToInt(rect.x + rect.width),
                            truncateToInt(rect.y + rect.height)};
        });
    });
    fields.finish("golden");
    return golden;
}

}  // namespace

FrameNumbers parseFrameRange(std::string_view text, const SourceLocation& location) {
    std::vector<double> parts;
    for (const std::string_view part : split(text, ':')) parts.push_back(parseNumber(part).value_or(-1));
    if (parts.size() == 2) parts.push_back(1);
    const auto isCount = [](double part) { return part >= 0 && part == std::floor(part); };
    if (parts.size() != 3 || !std::ranges::all_of(parts, isCount) || parts[0] >= parts[1] || parts[2] == 0) {
        throw InputError(location,
                         inQuotes(text) + " is not a range of frames such as 0:60 or 0:60:5, whose end is left out");
    }
    limits::frames.check(parts[1], location);
    FrameNumbers frames;
    const int step = static_cast<int>(std::min(parts[2], parts[1]));
    for (int frame = static_cast<int>(parts[0]); frame < parts[1]; frame += step) frames.push_back(frame);
    return frames;
}

Size parseSize(std::string_view text) {
    const std::string lower = lowerCase(text);
    const std::vector<std::string_view> sides = split(lower, 'x');
    const Size size{parseInteger(sides[0]).value_or(0), parseInteger(sides.back()).value_or(0)};
    if (sides.size() != 2 || size.width < 1 || size.height < 1)
        throw InputError(inQuotes(text) + " is not a size such as 1280x720");
    checkImageSize(size, {});
    return size;
}

Tolerance GoldenSettings::toleranceFor(Size picture) const {
    // This keeps a share that is a whole number of pixels from missing that number through the rounding of a double.
    constexpr double rounding = 1e-6;
    const double pixels = maxPixels.value_or(Allowance{}).outOf(static_cast<double>(picture.area()));
    return {levels.value_or(0), static_cast<int>(pixels + rounding), ignore.value_or(std::vector<PixelBox>{})};
}

bool Settings::namesFrames() const {
    return frames || golden.frames || budget.frames ||
           std::ranges::any_of(nodeBudgets, [](const auto& entry) { return entry.second.frames.has_value(); });
}

void Settings::fillFrom(const Settings& defaults) {
    fillIfUnset(frames, defaults.frames);
    // Insets are in the pixels of one screen, so a device takes none that were meant for another.
    if (!device) fillIfUnset(safeArea, defaults.safeArea);
    if (!namesScreen()) {
        size = defaults.size;
        device = defaults.device;
    }
    fillIfUnset(devices, defaults.devices);
    fillIfUnset(sizes, defaults.sizes);
    fillIfUnset(batching, defaults.batching);
    fillIfUnset(backend, defaults.backend);
    fillIfUnset(layered, defaults.layered);
    fillIfUnset(dynamicAtlas, defaults.dynamicAtlas);
    fillIfUnset(autoAtlas, defaults.autoAtlas);
    fillIfUnset(platform, defaults.platform);
    fillIfUnset(scriptsAsClasses, defaults.scriptsAsClasses);
    fillIfUnset(allowSkipped, defaults.allowSkipped);
    fillIfUnset(clips, defaults.clips);
    fillIfUnset(resourceRoot, defaults.resourceRoot);
    fillIfUnset(standIns, defaults.standIns);
    fillIfUnset(framing, defaults.framing);
    fillIfUnset(background, defaults.background);
    fillIfUnset(hidden, defaults.hidden);
    fillIfUnset(language, defaults.language);
    fillIfUnset(languages, defaults.languages);
    warnings.insert(defaults.warnings.begin(), defaults.warnings.end());
    budget.fillFrom(defaults.budget);
    for (const auto& [path, other] : defaults.nodeBudgets) nodeBudgets[path].fillFrom(other);
    fillIfUnset(golden.frames, defaults.golden.frames);
    fillIfUnset(golden.levels, defaults.golden.levels);
    fillIfUnset(golden.maxPixels, defaults.golden.maxPixels);
    fillIfUnset(golden.ignore, defaults.golden.ignore);
}

Device readDevice(const Value& value) {
    Fields fields(value);
    Device device{readSize(fields.need("size"))};
    fields.read("safeArea", device.safeArea, readInsets);
    fields.finish("a device");
    return device;
}

Budget readBudget(const Value& value) {
    Fields fields(value);
    std::vector<std::string_view> keys(statisticNames.begin(), statisticNames.end());
    keys.insert(keys.end(), {"breaks", "frames"});
    refuseIdleKeys(value, keys, "budget");
    Budget budget;
    readCaps(fields, statisticNames, "", budget);
    if (const auto breaks = fields.find("breaks")) {
        Fields reasons(*breaks);
        refuseIdleKeys(*breaks, reasonNames, "breaks");
        readCaps(reasons, reasonNames, "breaks.", budget);
        reasons.finish("breaks");
    }
    fields.read("frames", budget.frames, readFrames);
    fields.finish("budget");
    return budget;
}

WarningLevels readWarningLevels(const Value& value) {
    WarningLevels levels;
    for (const auto& [name, given] : value.entries()) {
        if (std::ranges::count(retiredWarningNames, name) > 0) continue;
        Json spelt(name);
        spelt.position = given.json().position;
        const Warning kind = Value(spelt, value.context(), "warning").lookUp(warningNames);
        levels[kind] =
            Value(given.json(), value.context(), "level")
                .choice<WarningLevel>(
                    {{"off", WarningLevel::Off}, {"warn", WarningLevel::Warn}, {"error", WarningLevel::Error}});
    }
    return levels;
}

Settings readSceneSettings(Fields& fields) {
    Settings settings;
    fields.read("size", settings.size, readSize);
    fields.read("dynamicAtlas", settings.dynamicAtlas, &Value::boolean);
    fields.read("budget", settings.budget, readBudget);
    fields.read("golden", settings.golden, readGolden);
    return settings;
}

Settings readProjectSettings(Fields& fields) {
    Settings settings;
    fields.read("platform", settings.platform,
                [](const Value& value) { return static_cast<Platform>(value.oneOf(platformNames)); });
    fields.read("autoAtlas", settings.autoAtlas, &Value::boolean);
    fields.read("scriptsAsClasses", settings.scriptsAsClasses, &Value::boolean);
    fields.read("clips", settings.clips, &Value::boolean);
    fields.read("resourceRoot", settings.resourceRoot, [](const Value& value) {
        return (Path(value.context().file).parent_path() / value.text()).lexically_normal();
    });
    fields.read("standIns", settings.standIns, &Value::boolean);
    fields.read("framing", settings.framing,
                [](const Value& value) { return static_cast<Framing>(value.oneOf(framingNames)); });
    fields.read("background", settings.background, &Value::color);
    fields.read("hidden", settings.hidden, &Value::boolean);
    fields.read("warnings", settings.warnings, readWarningLevels);
    return settings;
}

Settings readEntrySettings(Fields& fields) {
    Settings settings = readSceneSettings(fields);
    settings.fillFrom(readProjectSettings(fields));
    fields.read("frame", settings.frames, [](const Value& value) { return FrameNumbers{readFrameNumber(value)}; });
    fields.read("frames", settings.frames, readFrames);
    fields.read("sizes", settings.sizes, [](const Value& list) {
        list.tuple(1, SIZE_MAX, "a list of one or more sizes");
        return list.listOf(readSize);
    });
    fields.read("safeArea", settings.safeArea, readInsets);
    fields.read("batching", settings.batching, [](const Value& value) { return value.lookUp(batchingNames); });
    fields.read("backend", settings.backend,
                [](const Value& value) { return std::string(backendNames[value.oneOf(backendNames)]); });
    fields.read("layered", settings.layered, [](const Value& paths) {
        return paths.json().isText() ? std::vector{paths.text()} : paths.listOf(&Value::text);
    });
    fields.read("allowSkipped", settings.allowSkipped, &Value::boolean);
    if (const auto nodes = fields.find("nodes")) {
        for (const auto& [path, budget] : nodes->entries()) settings.nodeBudgets[path] = readBudget(budget);
    }
    return settings;
}

}  // namespace quadshot
