#include "core/ui/layout_scope.h"

#include <vector>

#include <gtest/gtest.h>

#include "core/draw/engines/creator2.h"

namespace quadshot::testing {

TEST(LayoutScope, AChangeReachesItsOutermostLayoutAndNothingBesideIt) {
    ui::Document document("test", creator2Profile);
    const NodeId bar = document.addNode(ui::Document::top);
    const NodeId list = document.addNode(ui::Document::top);
    const NodeId row = document.addNode(list);
    const NodeId title = document.addNode(row);
    document[list].components.emplace_back(ui::Layout());
    ui::LayoutScope scope(document);

    scope.noteChanges(std::vector{bar});
    EXPECT_EQ(scope.takeReached(), std::vector{bar});
    scope.noteChanges(std::vector{title, row});
    EXPECT_EQ(scope.takeReached(), (std::vector{list, row, title}));
    EXPECT_TRUE(scope.takeReached().empty());
}

}  // namespace quadshot::testing
