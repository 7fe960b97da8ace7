#include "core/record/routes.h"

#include <algorithm>
#include <array>
#include <limits>
#include <set>

#include "core/base/fields.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

constexpr std::array<std::string_view, 30> namedKeys{
    "Space",    "Enter", "Escape",  "Tab", "Backspace", "Delete",  "Insert",     "Home",      "End", "PageUp",
    "PageDown", "Shift", "Control", "Alt", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "F1",  "F2",
    "F3",       "F4",    "F5",      "F6",  "F7",        "F8",      "F9",         "F10",       "F11", "F12"};

const std::string& readKeyName(const Value& value) {
    const std::string& name = value.text();
    const char last = name.empty() ? '\0' : name.back();
    const bool isCapital = last >= 'A' && last <= 'Z';
    const bool isDigit = last >= '0' && last <= '9';
    const bool isCharacter = name.size() == 1 && (isCapital || isDigit || (last >= 'a' && last <= 'z') || last == ' ');
    const bool isCode = name == (isCapital ? "Key" : "Digit") + std::string(1, last) && (isCapital || isDigit);
    if (!isCharacter && !isCode && std::ranges::count(namedKeys, name) == 0)
        value.fail(inQuotes(name) + " is not a letter, a digit or a key such as Enter, Space or ArrowLeft" +
                   didYouMean(name, namedKeys));
    return name;
}

Json readPixels(const Value& value, std::size_t count, std::string_view shape) {
    return Json::arrayOf(value.tuple(count, count, shape), [](const Value& number) {
        number.number(0, static_cast<float>(limits::imageSide.max));
        return number.json();
    });
}

Json readRouteStep(const Value& value) {
    Fields fields(value);
    Json step;
    if (const auto wait = fields.find("wait")) step.set("wait", wait->integer(0, static_cast<int>(limits::frames.max)));
    if (const auto tap = fields.find("tap")) {
        const bool isPath = !tap->json().text().empty();
        step.set("tap", isPath ? tap->json() : readPixels(*tap, 2, "[x, y] or a node path"));
    }
    if (const auto drag = fields.find("drag")) step.set("drag", readPixels(*drag, 4, "[x, y, x2, y2]"));
    if (const auto key = fields.find("key")) step.set("key", readKeyName(*key));
    fields.finish("step");
    if (step.members().size() != 1) value.fail(R"(a step has exactly one of "wait", "tap", "drag" and "key")");
    return step;
}

/// A dump's name is changed to fit these rules, and then a recording would not be where it was asked for.
void requireRecordingName(const std::string& name, const SourceLocation& location) {
    constexpr std::size_t longest = 60;
    const auto isAllowed = [](char32_t code) {
        constexpr char32_t firstPrintableBeyondAscii = 0xA1;
        constexpr std::u32string_view others = U"0123456789-_. ";
        return code >= firstPrintableBeyondAscii || (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z') ||
               others.find(code) != std::u32string_view::npos;
    };
    const std::u32string codes = toCodePoints(name);
    const bool hasPlainEnds = trimmed(name) == name && !name.starts_with('.') && !name.ends_with('.');
    if (codes.empty() || codes.size() > longest || !hasPlainEnds || !std::ranges::all_of(codes, isAllowed))
        throw InputError(location, inQuotes(name) + " cannot name a recording; use up to 60 letters, digits, - and _");
}

const std::string& readMomentName(const Value& value, std::set<std::string>& taken) {
    const std::string& name = value.text();
    requireRecordingName(name, value.location());
    if (!taken.insert(lowerCase(name)).second) value.fail("an earlier moment is also named " + inQuotes(name));
    return name;
}

Json readRoute(const Value& value) {
    Fields fields(value);
    Json route;
    route.set("seed", fields.need("seed").integer(0, std::numeric_limits<int>::max()));
    const Size size = fields.need("size").pixelSize();
    route.set("size", Json::Array{size.width, size.height});
    route.set("steps", Json::arrayOf(fields.need("steps").list(), readRouteStep));
    if (const auto scene = fields.find("scene")) route.set("scene", scene->text());
    route.set("network", fields.flag("network"));
    fields.finish("route");
    return route;
}

}  // namespace

Json readMoments(const FileSystem& files, const Path& file, Diagnostics& diagnostics) {
    const Json json = parseJson(files.read(file), diagnostics);
    ParseContext context{file.string(), diagnostics};
    Fields top(Value(json, context, "the file"));
    const Value list = top.need("moments");
    top.finish("steps file");
    if (list.list().empty()) list.fail("there is no moment to record");
    std::set<std::string> names;
    return Json::arrayOf(list.list(), [&](const Value& value) {
        Fields fields(value);
        Json moment;
        moment.set("name", readMomentName(fields.need("name"), names));
        moment.set("steps", Json::arrayOf(fields.list("steps"), readRouteStep));
        fields.finish("moment");
        return moment;
    });
}

RecordedRoutes readRecordedRoutes(const FileSystem& files, const Path& folder, Diagnostics& diagnostics) {
    std::error_code absent;
    std::vector<FileSystem::Entry> entries = files.list(folder, absent);
    std::ranges::sort(entries, {}, &FileSystem::Entry::path);
    RecordedRoutes found;
    for (const FileSystem::Entry& entry : entries) {
        if (!entry.isFile || entry.path.extension() != ".json") continue;
        const Json json = parseJson(files.read(entry.path), diagnostics);
        const Json& recorded = json["recorded"];
        const std::string name = entry.path.stem().string();
        ParseContext context{entry.path.string(), diagnostics};
        if (recorded.has("route")) {
            requireRecordingName(name, {context.file});
            found.routes.push(Json().set("name", name).set("route", readRoute({recorded["route"], context, "route"})));
        } else if (recorded.isObject()) {
            found.withoutRoute.push_back(name);
        }
    }
    return found;
}

}  // namespace quadshot
