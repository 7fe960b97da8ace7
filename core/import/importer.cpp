#include "core/import/importer.h"

namespace quadshot {

Settings ImportRequest::settings(const Settings& own) const {
    Settings merged = flags;
    merged.fillFrom(own);
    merged.fillFrom(config.settingsFor(store.files().entryPath(file)));
    return merged;
}

Json ImportRequest::parse() const {
    if (isLiveTree()) return *contents;
    // Standard input is in no folder.
    if (file != "-" || Disk().exists(file)) store.requireInsideRoot(file, {});
    return parseJson(store.files().read(file), diagnostics);
}

Settings ImportRequest::parseSettings() const {
    const Json json = parse();
    ParseContext context{file.string(), diagnostics};
    Fields fields(Value(json, context, ""));
    return readSceneSettings(fields);
}

}  // namespace quadshot
