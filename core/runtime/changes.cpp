#include "core/runtime/changes.h"

namespace quadshot {
namespace {

template <typename T>
void appendAll(std::vector<T>& list, const std::vector<T>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

}  // namespace

void Changes::add(const Changes& more) {
    if (more.dynamicAtlas) dynamicAtlas = more.dynamicAtlas;
    if (more.usesPackedPages) usesPackedPages = more.usesPackedPages;
    appendAll(layeredPaths, more.layeredPaths);
    appendAll(shownPaths, more.shownPaths);
    appendAll(layered, more.layered);
    if (more.vertexBufferSize) vertexBufferSize = more.vertexBufferSize;
    appendAll(cameraMasks, more.cameraMasks);
    appendAll(hidden, more.hidden);
    appendAll(atlases, more.atlases);
    appendAll(madePackable, more.madePackable);
    appendAll(sortingOrders, more.sortingOrders);
    appendAll(passes, more.passes);
    appendAll(childOrders, more.childOrders);
    replacedProps.insert(more.replacedProps.begin(), more.replacedProps.end());
}

}  // namespace quadshot
