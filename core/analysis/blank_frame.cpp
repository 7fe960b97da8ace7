#include "core/analysis/blank_frame.h"

#include "core/base/text.h"
#include "core/draw/reach.h"
#include "core/ui/hidden_subtrees.h"

namespace quadshot {

std::vector<bool> findNodesInFrame(const LoadedScene& scene) {
    const NodeTree& tree = scene.director.stage().tree;
    const Plan& plan = scene.director.plan();
    std::vector<bool> isInFrame(tree.size());
    for (const Run& run : plan.runs) {
        const View& view = plan.views[run.state.view];
        for (const Command* command : plan.commandsOf(run)) {
            const NodeDescription& node = *tree[command->node].description;
            if (node.isAttachment || node.traits().wrapsChildren || !view.sees(*command) ||
                isFullyTransparent(*command))
                continue;
            if (pixelsReached(*command, view).overlaps(view.viewport)) isInFrame[command->node] = true;
        }
    }
    return isInFrame;
}

void warnIfBlank(const LoadedScene& scene, const Image* picture) {
    if (!scene.document) return;
    std::string message;
    if (std::ranges::count(findNodesInFrame(scene), true) == 0) {
        message = "nothing is visible in the frame";
    } else if (picture != nullptr && picture->isFlat()) {
        message = "nothing is visible in the frame but one flat colour";
        if (scene.description.framingCamera != nullptr)
            message += "; --background shows what has the colour of the background";
    } else {
        return;
    }
    if (const std::vector<std::string> hidden = ui::findHiddenSubtrees(*scene.document); !hidden.empty())
        message += "; --show " + shellWord(hidden[0]) + " or a state file shows what is inactive";
    scene.reportsTo.warn(Warning::BlankFrame, {scene.description.file}, message);
}

}  // namespace quadshot
