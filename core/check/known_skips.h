#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/import/loader.h"

namespace quadshot {

/// Under this key, a golden or a baseline entry has the cause of each skipped node, or a list of possible causes.
constexpr std::string_view skipCausesKey = "skipCauses";
/// Under this key, it names the causes for which its list of skipped nodes may be incomplete.
constexpr std::string_view unlistedCausesKey = "unlistedCauses";

/// Gives the name of the node's cause. If the scene file marks the node, the file's own words follow that name.
std::string causeOf(const SkippedNode& node);

/// Tells whether a golden or a baseline entry may have left out a node that was skipped for this cause.
bool mayBeUnlisted(const Json& record, SkipCause cause);

/// Says how the skipped nodes differ from a golden's, if they do. Its picture and its counts already show where they
/// are.
std::optional<std::string> describeSkipChange(const Json& golden, std::span<const SkippedNode> now);

/// Gives the nodes that are skipped now, and that a baseline entry does not have with the same cause.
std::vector<const SkippedNode*> findUnrecordedSkips(const Json& entry, std::span<const SkippedNode> now);

}  // namespace quadshot
