#include <fmt/format.h>

#include "cli/console.h"
#include "cli/options.h"
#include "core/check/golden_test.h"
#include "core/image/decode.h"
#include "core/image/encode.h"
#include "core/platform/disk.h"
#include "core/platform/output_file.h"

namespace quadshot::cli {

ExitCode runDiff(const Options& options) {
    const Image expected = decodeImage(readFile(options.paths[0]));
    const Image actual = decodeImage(readFile(options.paths[1]));
    const auto say = [&](const std::string& text) { printSummary(options.output, text); };
    const Tolerance tolerance = options.golden.toleranceFor(expected.size());
    if (!options.output.empty())
        writeFileAtomically(options.output, encodePng(paintDifference(expected, actual, tolerance)));
    if (expected.size() != actual.size()) {
        say(fmt::format("the sizes differ: {} x {} and {} x {}\n", expected.size().width, expected.size().height,
                        actual.size().width, actual.size().height));
        return ExitCode::CheckFailed;
    }
    const ImageDifference difference = compareImages(expected, actual, tolerance);
    if (difference.pixels > 0) {
        say(describe(difference, tolerance) + "\n");
    } else if (difference.largest > 0) {
        say("the images are within the tolerance\n");
    } else {
        say(expected == actual ? "the images are the same\n"
                               : "the images are the same, but for the colour of fully transparent pixels\n");
    }
    return difference.within(tolerance) ? ExitCode::Done : ExitCode::CheckFailed;
}

}  // namespace quadshot::cli
