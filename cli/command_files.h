#pragma once

#include "cli/options.h"

namespace quadshot::cli {

/// Settles what the command's paths stand for, before it runs: standard input, standard output and links.
/// It refuses an output that would replace an input, a scene or another output.
/// It also removes the reports that the run will write, so that if it ends early no older ones pass for its own.
void resolveCommandFiles(Subcommand command, Options& options);

/// It acts only with --asset-root. A pull request could otherwise plant a link, and have a file of the machine written
/// over.
void refuseOutputLinkOutOfRoot(const Path& output, const Options& options);

/// A flag may name any file of the user's, so this looks inside first.
void removeIfOlderReport(const Path& file);

}  // namespace quadshot::cli
