#include "core/scene/effect/effect_file.h"

#include <algorithm>
#include <array>
#include <iterator>

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/shader/tokens.h"

namespace quadshot {
namespace {

/// These are the entries of a YAML map, with those that it takes from others by "<<".
using YamlEntries = std::map<std::string, YAML::Node>;

/// The editor takes tabs, "range:[0, 1]", and a comment with no space before it. yaml-cpp does not.
std::string withSpacesAdded(std::string_view yaml) {
    std::string spaced;
    for (const char character : yaml) {
        if (character == '#' || ((character == '[' || character == '{') && spaced.ends_with(':'))) spaced += ' ';
        spaced.append(character == '\t' ? "  " : std::string(1, character));
    }
    return spaced;
}

class TechniqueReader {
public:
    TechniqueReader(const std::string& file, int firstLine) : file_(file), firstLine_(firstLine) {}

    std::vector<std::vector<EffectFile::Pass>> read(std::string_view yaml) {
        try {
            return readTechniques(YAML::Load(withSpacesAdded(yaml)));
        } catch (const YAML::Exception& error) {
            throw InputError(locationOf(error.mark), "the CCEffect block is not valid YAML: " + error.msg);
        }
    }

private:
    SourceLocation locationOf(const YAML::Mark& mark) const {
        return {file_, {firstLine_ + std::max(mark.line, 0), mark.column + 1}};
    }

    /// An alias counts each time that it is followed, as a short file could otherwise take any time to read.
    void charge(const YAML::Node& node) {
        bytesRead_ += std::max<std::size_t>(node.Scalar().size(), 1);
        const auto total = static_cast<double>(bytesRead_);
        if (!limits::effectBytes.allows(total)) limits::effectBytes.refuse(total, locationOf(node.Mark()));
    }

    std::vector<YAML::Node> itemsOf(const YAML::Node& list) {
        if (!list.IsSequence()) return {};
        std::vector<YAML::Node> items(list.begin(), list.end());
        for (const YAML::Node& item : items) charge(item);
        return items;
    }

    YamlEntries entriesOf(const YAML::Node& map) {
        // An anchor can lead back to itself.
        constexpr std::size_t maxMerges = 8;
        YamlEntries entries;
        std::vector<YAML::Node> maps{map};
        for (std::size_t i = 0; i < maps.size() && i <= maxMerges; ++i) {
            const YAML::Node current = maps[i];
            if (!current.IsMap()) continue;
            for (const auto& entry : current) {
                charge(entry.first);
                charge(entry.second);
                if (entry.first.Scalar() != "<<") {
                    entries.emplace(entry.first.Scalar(), entry.second);
                } else if (entry.second.IsSequence()) {
                    std::ranges::copy(itemsOf(entry.second), std::back_inserter(maps));
                } else {
                    maps.push_back(entry.second);
                }
            }
        }
        return entries;
    }

    std::vector<std::vector<EffectFile::Pass>> readTechniques(const YAML::Node& root) {
        std::vector<std::vector<EffectFile::Pass>> techniques;
        std::size_t passCount = 0;
        for (const YAML::Node& technique : itemsOf(entriesOf(root)["techniques"])) {
            std::vector<EffectFile::Pass>& passes = techniques.emplace_back();
            for (const YAML::Node& pass : itemsOf(entriesOf(technique)["passes"])) {
                limits::effectPasses.check(++passCount, locationOf(pass.Mark()));
                passes.push_back(readPass(pass));
            }
            if (passes.empty()) throw InputError(locationOf(technique.Mark()), R"(the technique has no "passes")");
        }
        if (techniques.empty()) throw InputError({file_, {firstLine_, 1}}, R"(the effect has no "techniques")");
        return techniques;
    }

    PassState readState(YamlEntries& pass) {
        const std::vector<YAML::Node> targets = itemsOf(entriesOf(pass["blendState"])["targets"]);
        // These are in the order of StateKey::Group.
        std::array groups{targets.empty() ? YamlEntries() : entriesOf(targets[0]), entriesOf(pass["rasterizerState"]),
                          entriesOf(pass["depthStencilState"])};
        PassState state;
        for (const StateKey& key : stateKeys()) {
            YamlEntries& group = groups.at(static_cast<std::size_t>(key.group));
            const std::string name(key.name);
            // A stencil key that names no face is for both.
            const YAML::Node value = group[group.contains(name) ? name : name.substr(0, name.find("Front"))];
            if (!value.IsScalar()) continue;
            if (int number = 0; YAML::convert<int>::decode(value, number) && key.allows(number)) {
                state[name] = number;
            } else {
                state[name] =
                    key.isFlag() ? value.as<bool>(false) : key.numberOf(value.Scalar(), locationOf(value.Mark()));
            }
        }
        return state;
    }

    EffectFile::Property readProperty(const std::string& name, const YAML::Node& node) {
        // A matrix is the longest value that there is.
        constexpr std::size_t maxNumbers = 16;
        YamlEntries keys = entriesOf(node);
        EffectFile::Property property{{}, keys["target"].IsScalar() ? keys["target"].Scalar() : name};
        const YAML::Node value = keys["value"];
        const auto add = [&](const YAML::Node& item) {
            const auto bound = static_cast<double>(limits::magnitude.max);
            const double number = parseNumber(item.Scalar()).value_or(item.Scalar() == "true" ? 1 : 0);
            property.value.push_back(static_cast<float>(std::clamp(number, -bound, bound)));
        };
        if (value.IsScalar()) add(value);
        if (value.IsScalar() && !parseNumber(value.Scalar())) property.word = value.Scalar();
        property.isLinear = keys["linear"].as<bool>(false);
        const std::vector<YAML::Node> items = itemsOf(value);
        for (std::size_t i = 0; i < std::min(items.size(), maxNumbers); ++i) add(items[i]);
        return property;
    }

    EffectFile::Pass readPass(const YAML::Node& node) {
        YamlEntries keys = entriesOf(node);
        EffectFile::Pass pass{.vertex = keys["vert"].Scalar(), .fragment = keys["frag"].Scalar()};
        pass.writtenAt = locationOf(node.Mark()).position;
        if (pass.vertex.empty() || pass.fragment.empty())
            throw InputError(locationOf(node.Mark()), R"(a pass needs "vert" and "frag")");
        for (const auto& [name, property] : entriesOf(keys["properties"]))
            pass.properties[name] = readProperty(name, property);
        pass.state = readState(keys);
        for (const auto& [name, value] : entriesOf(keys["embeddedMacros"]))
            pass.macros[name] = value.Scalar() == "true" ? "1" : value.Scalar() == "false" ? "0" : value.Scalar();
        pass.switchedOnBy = keys["switch"].Scalar();
        if (const int index = keys["propertyIndex"].as<int>(-1); index >= 0) pass.propertyIndex = index;
        const auto isAnyOf = [&](const char* key, std::string_view usual) {
            return !keys[key].IsScalar() || keys[key].Scalar() == usual || keys[key].Scalar() == "default";
        };
        pass.isDrawn = isAnyOf("stage", "opaque") && isAnyOf("phase", "default");
        return pass;
    }

    const std::string& file_;
    int firstLine_;
    std::size_t bytesRead_ = 0;
};

/// Finds the end of the block whose text begins at `start`. The editor accepts both "}%" and "%}".
std::size_t endOfBlock(std::string_view text, std::size_t start) {
    for (std::size_t at = start; at + 1 < text.size(); ++at) {
        if (text.substr(at, 2) == "}%" || text.substr(at, 2) == "%}") return at;
    }
    return std::string_view::npos;
}

}  // namespace

EffectFile readEffectFile(const Source& source, Diagnostics& /*diagnostics*/) {
    limits::effectBytes.check(source.bytes.size(), {source.file});
    const std::string blanked = withoutComments(source.bytes);
    const std::string_view text = blanked;
    EffectFile effect{.file = source.file, .techniques = {}, .blocks = {}};
    int line = 1;
    for (std::size_t done = 0, open = text.find("%{"); open != std::string::npos; open = text.find("%{", done)) {
        const std::string_view head = text.substr(done, open - done);
        line += static_cast<int>(std::ranges::count(head, '\n'));
        const std::size_t end = endOfBlock(text, open + 2);
        if (end == std::string::npos) throw InputError({source.file, {line, 1}}, R"(the block has no "}%" at its end)");
        const std::string_view body = text.substr(open + 2, end - open - 2);

        constexpr std::string_view program = "CCProgram";
        if (trimmed(head).ends_with("CCEffect") && effect.techniques.empty()) {
            effect.techniques = TechniqueReader(source.file, line).read(body);
        } else if (const std::size_t word = head.rfind(program); word != std::string::npos) {
            effect.blocks[std::string(trimmed(head.substr(word + program.size())))] = {std::string(body), line};
        }
        line += static_cast<int>(std::ranges::count(body, '\n'));
        done = end + 2;
    }
    if (effect.techniques.empty()) throw InputError({source.file}, "the file has no CCEffect block");
    return effect;
}

}  // namespace quadshot
