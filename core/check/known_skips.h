#pragma once

#include "core/import/loader.h"

namespace quadshot {

/// The key under which a golden or a baseline entry has the cause of each skipped node. Version 0.1.0 did not write it.
constexpr std::string_view skipCausesKey = "skipCauses";

/// Its reason, without the details that change with the working folder or with a line number.
std::string causeOf(const SkippedNode& node);

/// How the skipped nodes differ from a golden's, if they do. Its picture and its counts already show where they are.
std::optional<std::string> describeSkipChange(const Json& golden, std::span<const SkippedNode> now);

/// Of the nodes that are skipped now, those that a baseline entry does not have with the same cause.
std::vector<const SkippedNode*> findUnrecordedSkips(const Json& entry, std::span<const SkippedNode> now);

}  // namespace quadshot
