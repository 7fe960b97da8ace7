#pragma once

#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/check/results.h"
#include "core/import/loader.h"
#include "core/import/references.h"

namespace quadshot {

/// Under this key, a golden or a baseline entry has the causes of its scene's broken references.
constexpr std::string_view brokenReferencesKey = "brokenReferences";

/// Gives what only building or painting the scene finds out: a name that a skeleton lacks, a shader that does not
/// compile, or a damaged file of the project's settings.
std::vector<BrokenReference> findBrokenOnLoad(const LoadedScene& scene);

/// Gives the warnings that the scene has given so far, with those that the user has turned off.
std::vector<Diagnostic> warningsOf(const LoadedScene& scene);

/// Fills in `scene.brokenReferences`, from every file that the scene leads to.
void followReferences(LoadedScene& scene, Loader& loader);
/// Warns of each of those that no other warning tells of.
void warnOfBrokenReferences(LoadedScene& scene);

Json recordBrokenReferences(const LoadedScene& scene);
/// Fails the case for each one that the record lacks. A record from before they were stored fails nothing.
void failOnUnrecordedReferences(const Json& record, const LoadedScene& scene, CaseResult& result);

/// Fails the case, unless one of its findings tells of the same fault.
void failOnNewlyBroken(const BrokenReference& reference, CaseResult& result);

}  // namespace quadshot
