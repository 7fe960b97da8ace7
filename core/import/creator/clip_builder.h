#pragma once

#include <functional>
#include <set>

#include "core/import/creator/saved_object.h"
#include "core/ui/clip.h"

namespace quadshot::creator {

using FindFrame = std::function<ui::AssetRef<ui::FrameAsset>(const Json& reference)>;

/// The editor saves some of its input fields as texts, which JavaScript then uses as numbers.
double numberIn(const Json& value, double fallback = 0);

/// This class has what the readers of Creator 2's and Creator 3's clips share.
class ClipBuilder {
public:
    /// Reads the clip's duration, speed and wrap mode. Throws if the file is no clip.
    ClipBuilder(const SavedFile& source, const FindFrame& findFrame);

protected:
    /// Scripts are not run, and neither sound nor physics is seen.
    static bool mayBeSeen(std::string_view componentClass);
    /// Gives null for a property that no clip can play here.
    static const ui::Property* playable(const std::string& name);
    /// It takes a name or four Bézier numbers.
    static ui::Curve curveOf(const Json& curve);
    ui::PropertyValue valueOf(const Json& value, const ui::Property& property);
    /// Throws once the clip has too many.
    void countKeys(double keys, const Json& at);
    /// A long text counts as several keys.
    void countText(const Json& text);
    ui::ClipAsset finish();

    const SavedFile& file;
    const Json& saved;
    ui::ClipAsset clip;
    std::set<std::string> unplayed;

private:
    const FindFrame& findFrame_;
    double keys_ = 0;
};

}  // namespace quadshot::creator
