#include "core/report/statistics_writer.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

/// With no line end after it.
std::string indentedText(const Json& json, std::size_t indent) {
    std::string text;
    const std::string plain = toText(json);
    for (const char c : std::string_view(plain).substr(0, plain.size() - 1)) {
        text += c;
        if (c == '\n') text.append(indent, ' ');
    }
    return text;
}

}  // namespace

StatisticsWriter::StatisticsWriter(const Path& path, const LoadedScene& scene) : file_(path) {
    // The document with no frames, up to where the first will go.
    const std::string empty = toText(describeScene(scene).set("frames", Json::Array{}));
    file_.write(std::string_view(empty).substr(0, empty.rfind(']')));
}

void StatisticsWriter::add(const Json& frame) {
    file_.write((std::exchange(isFirst_, false) ? "\n    " : ",\n    ") + indentedText(frame, 4));
}

void StatisticsWriter::finish(const Json& closing) {
    file_.write("\n  ]");
    // The closing keys go on in the same object, so their opening brace is left out.
    file_.write(closing.members().empty() ? "\n}\n" : "," + toText(closing).substr(1));
    file_.commit();
}

std::string statisticsHeading(const LoadedScene& scene) {
    const SceneDescription& description = scene.description;
    std::string text = fmt::format("{}: {} x {}, {}\n", printable(description.file), description.size.width,
                                   description.size.height, description.target());
    for (const SkippedNode& node : scene.skipped) text += printable("skipped " + node.path + ": " + node.reason) + "\n";
    text += "frame";
    for (const std::string_view name : statisticNames) text += fmt::format("  {:>7}", name);
    return text + "  breaks\n";
}

std::string statisticsRow(const Statistics& statistics, const Json& timings) {
    std::string text = fmt::format("{:5}", statistics.frame);
    for (const std::string_view name : statisticNames)
        text += fmt::format("  {:>{}}", statistics.value(name).value(), std::max<std::size_t>(name.size(), 7));
    std::vector<std::string> breaks;
    for (std::size_t i = 0; i < reasonNames.size(); ++i) {
        if (statistics.breaks[i] > 0) breaks.push_back(fmt::format("{} {}", reasonNames[i], statistics.breaks[i]));
    }
    text += "  " + (breaks.empty() ? "-" : joined(breaks, ", "));
    for (const Json::Member& stage : timings.members()) text += fmt::format("  {} {}", stage.key, stage.value.number());
    return text + "\n";
}

}  // namespace quadshot
