#pragma once

#include "core/base/fields.h"
#include "core/import/editor_importer.h"
#include "core/import/state/wishes.h"

namespace quadshot::state {

/// What the states of one chain share while their steps run.
struct Progress {
    /// Outermost first.
    std::vector<Path> openStates;
    Wishes wishes;
    /// The nodes that paths have looked at, and the bytes that steps have copied.
    double work = 0;

    /// Refuses the state once it is over the limit.
    void spend(double amount, const Value& step);
};

/// The number of the copy whose "each" a step is in. Absent outside one.
using CopyNumber = std::optional<int>;

/// A text with {i} and {n} filled in.
std::string textFor(const Value& value, CopyNumber copy);

/// Sets the properties that a step names.
class PropertySetter {
public:
    PropertySetter(OpenedDocument& opened, const ImportRequest& request, Progress& progress)
        : opened_(opened),
          request_(request),
          progress_(progress),
          file_(std::make_shared<std::string>(request.file.string())) {}

    /// Returns how many the step names. A property that none of the nodes has a component for is an error.
    int set(Fields& step, std::span<const NodeId> nodes, CopyNumber copy);
    void wish(NodeId id, Wishes::Property property, const Value& value, std::optional<double> wanted = {});

private:
    struct Property;

    static std::span<const Property> properties();
    bool setName(NodeId id, const Value& value);
    bool setActive(NodeId id, const Value& value);
    bool setPosition(NodeId id, const Value& value);
    bool setScale(NodeId id, const Value& value);
    bool setAngle(NodeId id, const Value& value);
    bool setContentSize(NodeId id, const Value& value);
    bool setOpacity(NodeId id, const Value& value);
    bool setColor(NodeId id, const Value& value);
    bool setText(NodeId id, const Value& value);
    bool setSprite(NodeId id, const Value& value);
    bool setProgress(NodeId id, const Value& value);
    bool setChecked(NodeId id, const Value& value);
    bool setInteractable(NodeId id, const Value& value);
    bool setSkin(NodeId id, const Value& value);
    bool setPlay(NodeId id, const Value& value);
    bool setPage(NodeId id, const Value& value);
    bool setScroll(NodeId id, const Value& value);

    const ui::AssetRef<ui::FrameAsset>& frameNamed(const Value& value);

    OpenedDocument& opened_;
    ui::Document& document_ = opened_.document;
    const ImportRequest& request_;
    Progress& progress_;
    std::shared_ptr<const std::string> file_;
    CopyNumber copy_;
    std::unordered_map<std::string, ui::AssetRef<ui::FrameAsset>> frames_;
};

}  // namespace quadshot::state
