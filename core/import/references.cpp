#include "core/import/references.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <unordered_set>
#include <utility>

#include "core/import/editor_importer.h"
#include "core/import/loader.h"

namespace quadshot {

bool BrokenReference::isToldBy(const std::string& other, const SourceLocation& at) const {
    return (!subject.empty() && other.find(subject) != std::string::npos) || other.ends_with(message) ||
           (at.position.line > 0 && at.position == location.position &&
            Path(at.file).filename() == Path(location.file).filename());
}

void FileReferences::add(BrokenReference reference) {
    const auto place = std::ranges::lower_bound(broken, reference.cause, {}, &BrokenReference::cause);
    if (place == broken.end() || place->cause != reference.cause) broken.insert(place, std::move(reference));
}

std::vector<Path> ReferenceGraph::reachedFrom(const Path& file) {
    std::vector<Path> reached{file};
    std::unordered_set<std::string> seen{file.string()};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const std::shared_ptr<const FileReferences> references = referencesOf(reached[next]);
        for (const Path& target : references->targets) {
            if (seen.insert(target.native()).second) reached.push_back(target);
        }
    }
    return reached;
}

std::unique_ptr<ReferenceGraph> referencesAround(const Path& scene, Loader& loader) {
    const auto* editor = dynamic_cast<const EditorImporter*>(loader.findImporter(scene));
    if (editor == nullptr) return nullptr;
    Diagnostics toldOnLoad;
    return editor->referencesAround({scene, {}, *loader.configFor(scene, toldOnLoad), loader.store(), toldOnLoad});
}

}  // namespace quadshot
