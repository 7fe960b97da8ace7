#include "core/check/scene_references.h"

#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/ui/document.h"

namespace quadshot {
namespace {

/// A skeleton's warnings start with a file's name and end with advice, and both may change while the fault stays.
std::string withoutFileAndAdvice(std::string_view message) {
    if (message.starts_with('"')) message.remove_prefix(std::min(message.find("\" ") + 1, message.size()));
    return validUtf8(message.substr(0, message.find(';')));
}

}  // namespace

std::vector<Diagnostic> warningsOf(const LoadedScene& scene) {
    Diagnostics copy = scene.reportsTo;
    copy.setLevels({});
    return copy.takeNew();
}

std::vector<BrokenReference> findBrokenOnLoad(const LoadedScene& scene) {
    FileReferences found;
    for (const Diagnostic& warning : warningsOf(scene)) {
        const bool isUnloadable =
            warning.kind == Warning::BeyondEngine && warning.message.find("cannot load") != std::string::npos;
        if (warning.kind == Warning::MissingInSkeleton || isUnloadable) {
            found.add({"skeleton" + withoutFileAndAdvice(warning.message), warning.message, warning.location});
        } else if (warning.kind == Warning::BrokenShader) {
            found.add({std::string(nameOf(Warning::BrokenShader)), warning.message, warning.location});
        } else if (warning.kind == Warning::DamagedMeta) {
            found.add(
                {"damaged" + Path(warning.location.file).extension().string(), warning.message, warning.location});
        }
    }
    return std::move(found.broken);
}

void followReferences(LoadedScene& scene, Loader& loader) {
    FileReferences all{.broken = findBrokenOnLoad(scene)};
    const Path file = scene.document ? scene.document->file : "";
    if (const auto graph = scene.document ? referencesAround(file, loader) : nullptr) {
        for (const Path& reached : graph->reachedFrom(file)) {
            const std::shared_ptr<const FileReferences> references = graph->referencesOf(reached);
            for (const BrokenReference& reference : references->broken) all.add(reference);
        }
    }
    scene.brokenReferences = std::move(all.broken);
}

void warnOfBrokenReferences(LoadedScene& scene) {
    const std::vector<Diagnostic> told = warningsOf(scene);
    for (const BrokenReference& reference : scene.brokenReferences) {
        const auto tells = [&](const Diagnostic& other) { return reference.isToldBy(other.message, other.location); };
        const auto skips = [&](const SkippedNode& node) { return reference.isToldBy(node.reason, {}); };
        if (std::ranges::none_of(told, tells) && std::ranges::none_of(scene.skipped, skips))
            scene.reportsTo.warn(Warning::BrokenReference, reference.location, reference.message);
    }
}

Json recordBrokenReferences(const LoadedScene& scene) {
    return Json::arrayOf(scene.brokenReferences, [](const BrokenReference& each) { return validUtf8(each.cause); });
}

void failOnUnrecordedReferences(const Json& record, const LoadedScene& scene, CaseResult& result) {
    if (!record.has(brokenReferencesKey)) return;
    std::set<std::string> known;
    for (const Json& cause : record[brokenReferencesKey].items()) known.insert(cause.text());
    for (const BrokenReference& reference : scene.brokenReferences) {
        if (!known.contains(validUtf8(reference.cause))) failOnNewlyBroken(reference, result);
    }
}

void failOnNewlyBroken(const BrokenReference& reference, CaseResult& result) {
    const auto tells = [&](const Finding& finding) {
        return reference.isToldBy(finding.message, finding.location) ||
               std::ranges::any_of(finding.details, [&](const auto& line) { return reference.isToldBy(line, {}); });
    };
    if (result.isBad() && std::ranges::any_of(result.findings, tells)) return;
    result.add(Verdict::Failed, {"a reference newly broke: " + reference.message, reference.location});
}

}  // namespace quadshot
