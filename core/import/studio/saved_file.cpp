#include "core/import/studio/saved_file.h"

#include "core/base/text.h"
#include "core/import/studio/node_reader.h"
#include "core/import/studio/timeline_reader.h"

namespace quadshot::studio {

SavedFile readSavedFile(const Source& source, Diagnostics& diagnostics) {
    const bool isSource = lowerCase(Path(source.file).extension().string()) == ".csd";
    const std::unique_ptr<Record> root = isSource ? openSource(source) : openBinary(source);
    const std::unique_ptr<Record> tree = root->table({3, "ObjectData"});
    if (!tree) throw InputError({source.file}, "it holds no tree of nodes, so it is not a file of Cocos Studio");
    return {root->sheets(), readNodeTree(*tree, diagnostics), readTimeline(*root, diagnostics)};
}

}  // namespace quadshot::studio
